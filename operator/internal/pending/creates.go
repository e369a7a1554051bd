package pending

import (
	"context"
	"maps"
	"slices"
	"strings"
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
		ReadAt() time.Time
		Retrying() bool
		LostWrite() bool
		Memo() map[string]time.Time
		Save(context.Context) error
	}
	// Exists recognises a refusal that means an earlier create took effect. Unset means that none does.
	Exists func(error) bool
}

// refused marks a create that the cloud turned down. The entry stands for all the retries,
// since one for each would make a lasting refusal cost two writes every time.
const refused = " (refused)"

// Recall must begin each pass. After a crash or a lost write nobody knows how the last retry of a
// refused create ended, so it counts as sent just now.
func (c Creates[E]) Recall() {
	if c.Pass.Retrying() {
		return
	}
	for _, e := range slices.Clone(*c.Entries) {
		if resource, ok := strings.CutSuffix(entry(e).Resource, refused); ok {
			c.Clear(resource)
			c.add(resource, c.Pass.Now())
		}
	}
	memo := c.Pass.Memo()
	for _, resource := range slices.Sorted(maps.Keys(memo)) {
		c.drop(resource)
		c.add(resource, memo[resource])
	}
}

// Around records a create for as long as its outcome is not known to be nothing.
func (c Creates[E]) Around(ctx context.Context, resource string, create func() error) error {
	before := slices.Clone(*c.Entries)
	retry := slices.ContainsFunc(before, func(e E) bool { return entry(e).Resource == resource+refused })
	c.drop(resource)
	c.add(resource, c.Pass.Now())
	if !retry {
		// A status that stays unwritable does not hold the cloud up: the record is then kept in memory.
		if err := c.Pass.Save(ctx); err != nil && !c.Pass.LostWrite() {
			*c.Entries = before
			return err
		}
	}
	err := create()
	if cloud.Refused(err) && (c.Exists == nil || !c.Exists(err)) {
		if *c.Entries = before; !retry {
			c.add(resource+refused, c.Pass.Now())
		}
		return err
	}
	c.Pass.Memo()[resource] = c.Pass.Now()
	return err
}

// Within reports whether the resource was asked for within that time of the pass's reads, and none has shown it.
func (c Creates[E]) Within(resource string, lag time.Duration) bool {
	return slices.ContainsFunc(*c.Entries, func(e E) bool {
		return entry(e).Resource == resource && c.Pass.ReadAt().Sub(entry(e).Time.Time) < lag
	})
}

// Clear notes that a read has shown the resource, or that it no longer matters.
func (c Creates[E]) Clear(resource string) {
	c.drop(resource)
	delete(c.Pass.Memo(), resource)
}

func (c Creates[E]) drop(resource string) {
	*c.Entries = slices.DeleteFunc(*c.Entries, func(e E) bool { return strings.TrimSuffix(entry(e).Resource, refused) == resource })
}

func (c Creates[E]) add(resource string, at time.Time) {
	*c.Entries = append(*c.Entries, E(entry{Resource: resource, Time: metav1.NewTime(at)}))
}
