package pending

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/seatrial/seatrial/operator/internal/cloud"
)

// Annotation holds an object's notes, as the JSON of its status.pendingCreates.
const Annotation = "infrastructure.cluster.x-k8s.io/pending-creates"

// entry is the shape of each family's PendingCreate.
type entry = struct {
	Resource string      `json:"resource"`
	Time     metav1.Time `json:"time"`
}

// Pass is what Creates needs of the reconcile that it is part of.
type Pass interface {
	Now() time.Time
	ReadAt() time.Time
	Retrying() bool
	SaveMain(context.Context) error
	Save(context.Context) error
}

// Creates keeps one object's notes during a pass.
type Creates[E ~entry] struct {
	Object metav1.Object
	// Entries is the object's status.pendingCreates.
	Entries *[]E
	Pass    Pass
	// Exists recognises a refusal that means an earlier create may have taken effect. Unset means that none does.
	Exists func(error) bool
}

// A note is the resource's name if the create succeeded or its outcome is unknown. Otherwise it has one of these endings.
const (
	// refused marks a create that the cloud turned down. The note stands for all the retries,
	// since one for each would make a lasting refusal cost two writes every time.
	refused = " (refused)"
	// taken marks a create that the cloud turned down because it has such a resource, which no read has shown.
	taken = " (taken)"
)

// Recall must begin each pass. After a crash or a lost write nobody knows how the last retry of a
// refused create ended, so it counts as sent just now.
func (c Creates[E]) Recall() {
	// With no readable annotation the status stands, which is where earlier releases kept the notes.
	var stored []E
	if json.Unmarshal([]byte(c.Object.GetAnnotations()[Annotation]), &stored) == nil {
		*c.Entries = stored
	}
	if c.Pass.Retrying() {
		return
	}
	for _, e := range slices.Clone(*c.Entries) {
		if resource, ok := strings.CutSuffix(entry(e).Resource, refused); ok {
			c.Clear(resource)
			c.add(resource)
		}
	}
}

// Around notes a create for as long as its outcome is not known to be nothing.
// It does not send the create unless the note is stored.
func (c Creates[E]) Around(ctx context.Context, resource string, create func() error) error {
	before := slices.Clone(*c.Entries)
	retry := slices.ContainsFunc(before, func(e E) bool { return entry(e).Resource == resource+refused })
	c.Clear(resource)
	c.add(resource)
	if !retry {
		if err := c.Pass.SaveMain(ctx); err != nil {
			c.set(before)
			return err
		}
		// The copy in the status need not hold the create up. The end of the pass writes it again, and reports a failure.
		_ = c.Pass.Save(ctx)
	}
	err := create()
	switch {
	case !cloud.Refused(err):
	case c.Exists != nil && c.Exists(err):
		c.Clear(resource)
		c.add(resource + taken)
	case retry:
		c.set(before)
	default:
		c.set(before)
		c.add(resource + refused)
	}
	return err
}

// Sent reports whether a create that the cloud did not turn down was sent within that time
// of the pass's reads, and none has shown its result. Until then it must not be sent again.
func (c Creates[E]) Sent(resource string, lag time.Duration) bool {
	return slices.ContainsFunc(*c.Entries, func(e E) bool {
		return entry(e).Resource == resource && c.Pass.ReadAt().Sub(entry(e).Time.Time) < lag
	})
}

// Within reports whether the resource may exist although no read has shown it, going by the creates within that time.
func (c Creates[E]) Within(resource string, lag time.Duration) bool {
	return c.Sent(resource, lag) || c.Sent(resource+taken, lag)
}

// AnyWithin is Within for all the resources whose names have a prefix.
func (c Creates[E]) AnyWithin(prefix string, lag time.Duration) bool {
	return slices.ContainsFunc(*c.Entries, func(e E) bool {
		resource := resourceOf(entry(e))
		return strings.HasPrefix(resource, prefix) && c.Within(resource, lag)
	})
}

func resourceOf(e entry) string {
	return strings.TrimSuffix(strings.TrimSuffix(e.Resource, refused), taken)
}

// Clear notes that a read has shown the resource, or that it no longer matters.
func (c Creates[E]) Clear(resource string) {
	c.ClearFunc(func(noted string) bool { return noted == resource })
}

// ClearFunc is Clear for each resource that matches.
func (c Creates[E]) ClearFunc(matches func(resource string) bool) {
	c.set(slices.DeleteFunc(slices.Clone(*c.Entries), func(e E) bool { return matches(resourceOf(entry(e))) }))
}

func (c Creates[E]) add(note string) {
	c.set(append(*c.Entries, E(entry{Resource: note, Time: metav1.NewTime(c.Pass.Now())})))
}

func (c Creates[E]) set(entries []E) {
	*c.Entries = entries
	annotations := c.Object.GetAnnotations()
	if len(entries) == 0 {
		delete(annotations, Annotation)
		return
	}
	if annotations == nil {
		annotations = map[string]string{}
	}
	text, _ := json.Marshal(entries) // Strings and times always marshal.
	annotations[Annotation] = string(text)
	c.Object.SetAnnotations(annotations)
}
