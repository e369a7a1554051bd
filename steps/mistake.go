package steps

// mistake is an error in the scenario's own text that shows only once it runs,
// such as a field that the object's kind does not have.
//
// It differs from a claim that does not hold. No amount of waiting mends it, and
// neither `assuming that` nor a known failure may take it for the answer "no".
type mistake struct{ error }

func (m mistake) Unwrap() error { return m.error }

// mistaken marks an error as a mistake. Nil stays nil.
func mistaken(err error) error {
	if err == nil {
		return nil
	}
	return mistake{err}
}
