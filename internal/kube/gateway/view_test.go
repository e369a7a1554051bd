package gateway

import (
	"testing"
	"time"

	"github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/internal/clock"
	"github.com/seatrial/seatrial/internal/stored"
	"github.com/seatrial/seatrial/internal/trace"
)

// lagFixture follows what the operator's caches would be told.
type lagFixture struct {
	*fixture
	set     *Set
	changes func() []stored.Change
}

func newLagFixture(t *testing.T) lagFixture {
	f := newFixture(t)
	set, err := NewSet(func(string) (*Gateway, error) { return f.gateway, nil })
	f.Expect(err).NotTo(gomega.HaveOccurred())
	return lagFixture{f, set, f.gateway.View.Store.Follow()}
}

func (f lagFixture) write(objects ...*unstructured.Unstructured) {
	f.unsynced = objects
	f.Expect(f.gateway.RecordChanges(trace.Scenario)).To(gomega.Succeed())
}

// arrivedBy moves the clock, and returns the names in the changes that have arrived since the last call.
func (f lagFixture) arrivedBy(elapsed time.Duration) (names []string) {
	f.clock.AdvanceTo(clock.Start().Add(elapsed))
	f.Expect(f.set.Deliver()).To(gomega.Succeed())
	for _, change := range f.changes() {
		names = append(names, change.Key.Name)
	}
	return names
}

func TestOnlyTheLaggingKindArrivesLate(t *testing.T) {
	f, delayed := newLagFixture(t), 0
	f.gateway.View.Lag(thingKind, time.Minute, func() { delayed++ })
	other := newThing("prompt", "True")
	other.SetKind("Other")
	f.write(newThing("late", "True"), other)
	f.Expect(delayed).To(gomega.Equal(1))
	f.Expect(f.gateway.Store.Has(thingKind)).To(gomega.BeTrue())
	isLate := func(change stored.Change) bool { return change.Key.Name == "late" }
	f.Expect(f.gateway.View.IsPending(isLate)).To(gomega.BeTrue())
	due, _ := f.set.NextDue()
	f.Expect(due).To(gomega.Equal(clock.Start().Add(time.Minute)))

	f.Expect(f.arrivedBy(time.Minute - time.Nanosecond)).To(gomega.HaveExactElements("prompt"))
	f.Expect(f.gateway.View.Store.Has(thingKind)).To(gomega.BeFalse())
	f.Expect(f.arrivedBy(time.Minute)).To(gomega.HaveExactElements("late"))
	f.Expect(f.gateway.View.IsPending(isLate)).To(gomega.BeFalse())
}

func TestAShorterLagDoesNotLetAChangeOvertake(t *testing.T) {
	f := newLagFixture(t)
	f.gateway.View.Lag(thingKind, time.Minute, func() {})
	f.write(newThing("older", "True"))
	f.gateway.View.Lag(thingKind, time.Second, func() {})
	f.write(newThing("newer", "True"))
	f.Expect(f.arrivedBy(time.Second)).To(gomega.BeEmpty())
	f.Expect(f.arrivedBy(time.Minute)).To(gomega.HaveExactElements("older", "newer"))
}

func TestARefreshCatchesUpAndOnlyRecoveryEndsTheLag(t *testing.T) {
	f := newLagFixture(t)
	f.gateway.View.Lag(thingKind, time.Hour, func() {})
	f.write(newThing("first", "True"))
	f.gateway.View.Refresh()
	f.write(newThing("second", "True"))
	f.Expect(f.arrivedBy(0)).To(gomega.HaveExactElements("first"))

	f.set.Recover()
	f.write(newThing("third", "True"))
	f.Expect(f.arrivedBy(0)).To(gomega.HaveExactElements("second", "third"))
}
