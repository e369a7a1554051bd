package pending

import (
	"context"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/seatrial/seatrial/operator/internal/cloud"
)

// entry is the shape of each family's PendingCreate.
type entry = struct {
	Resource string      `json:"resource"`
	Time     metav1.Time `json:"time"`
}

// Creates keeps one object's status.pendingCreates during a pass.
type Creates[E ~entry] struct {
	Entries *[]E
	Pass    interface {
		Now() time.Time
		Retrying() bool
		Save(context.Context) error
	}
	// Exists recognises a refusal that means an earlier create took effect. Unset means that none does.
	Exists func(error) bool
}

// Around records a create for as long as its outcome is not known to be nothing.
func (c Creates[E]) Around(ctx context.Context, resource string, create func() error) error {
	before := slices.Clone(*c.Entries)
	c.Clear(resource)
	*c.Entries = append(*c.Entries, E(entry{Resource: resource, Time: metav1.NewTime(c.Pass.Now())}))
	// On a retry the record waits for the end of the pass, or a lasting refusal would cost two writes each time.
	if !c.Pass.Retrying() {
		if err := c.Pass.Save(ctx); err != nil {
			*c.Entries = before
			return err
		}
	}
	err := create()
	if cloud.Refused(err) && (c.Exists == nil || !c.Exists(err)) {
		*c.Entries = before
	}
	return err
}

// Within reports whether the resource was asked for within that time, and no read has shown it.
func (c Creates[E]) Within(resource string, lag time.Duration) bool {
	return slices.ContainsFunc(*c.Entries, func(e E) bool {
		return entry(e).Resource == resource && c.Pass.Now().Sub(entry(e).Time.Time) < lag
	})
}

// Clear notes that a read has shown the resource, or that it no longer matters.
func (c Creates[E]) Clear(resource string) {
	*c.Entries = slices.DeleteFunc(*c.Entries, func(e E) bool { return entry(e).Resource == resource })
}
