package controller

import (
	"context"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/seatrial/seatrial/operator/internal/cloud"
	infrav1 "github.com/seatrial/seatrial/operator/stackit/api/v1alpha1"
)

// readLag is the longest that reads are expected to miss a new resource.
const readLag = 3 * time.Minute

// pendingCreates keeps status.pendingCreates: the creates that may have made something no read has shown yet.
type pendingCreates struct {
	entries *[]infrav1.PendingCreate
	pass    interface {
		Now() time.Time
		Retrying() bool
		Save(context.Context) error
	}
}

// around records a create for as long as its outcome is not known to be nothing.
func (p pendingCreates) around(ctx context.Context, resource string, create func() error) error {
	before := slices.Clone(*p.entries)
	p.clear(resource)
	*p.entries = append(*p.entries, infrav1.PendingCreate{Resource: resource, Time: metav1.NewTime(p.pass.Now())})
	// On a retry the record waits for the end of the pass, or a lasting refusal would cost two writes each time.
	if !p.pass.Retrying() {
		if err := p.pass.Save(ctx); err != nil {
			*p.entries = before
			return err
		}
	}
	err := create()
	if cloud.Refused(err) {
		*p.entries = before
	}
	return err
}

func (p pendingCreates) recent(resource string) bool {
	return slices.ContainsFunc(*p.entries, func(entry infrav1.PendingCreate) bool {
		return entry.Resource == resource && p.pass.Now().Sub(entry.Time.Time) < readLag
	})
}

func (p pendingCreates) clear(resource string) {
	*p.entries = slices.DeleteFunc(*p.entries, func(entry infrav1.PendingCreate) bool { return entry.Resource == resource })
}
