package election

// Work is what a manager reconciles.
type Work struct {
	// Families maps each family that it runs to the namespace that the family keeps to. Empty means all.
	Families map[string]string `json:"families"`
	// WatchFilter is the label value that it keeps to. Empty means any.
	WatchFilter string `json:"watchFilter,omitempty"`
}

// Overlaps reports whether there can be an object that both would write.
func (w Work) Overlaps(other Work) bool {
	for family, namespace := range w.Families {
		if theirs, shared := other.Families[family]; shared && meet(namespace, theirs) {
			return meet(w.WatchFilter, other.WatchFilter)
		}
	}
	return false
}

func meet(a, b string) bool { return a == "" || b == "" || a == b }
