package apiserver

import (
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// stamps replaces the two times that the API server takes from the wall clock
// with the virtual time at which each was first seen. The API server ignores
// both in an update, so the replacement is never stored.
type stamps struct {
	now func() time.Time

	mu               sync.Mutex
	created, deleted map[types.UID]metav1.Time
}

func newStamps(now func() time.Time) *stamps {
	return &stamps{now: now, created: map[types.UID]metav1.Time{}, deleted: map[types.UID]metav1.Time{}}
}

func (s *stamps) apply(o metav1.Object) {
	if o.GetUID() == "" {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	firstSeen := func(times map[types.UID]metav1.Time) metav1.Time {
		if _, ok := times[o.GetUID()]; !ok {
			times[o.GetUID()] = metav1.NewTime(s.now())
		}
		return times[o.GetUID()]
	}
	o.SetCreationTimestamp(firstSeen(s.created))
	if o.GetDeletionTimestamp() != nil {
		o.SetDeletionTimestamp(new(firstSeen(s.deleted)))
	}
}
