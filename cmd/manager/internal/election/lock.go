package election

import (
	"bytes"
	"context"
	"errors"
	"slices"

	coordinationv1 "k8s.io/api/coordination/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
)

// LeaseName is the name of the Lease that all managers share.
const LeaseName = "seatrial-manager"

// maxTries bounds the races that one update may lose to managers with other work. The elector then tries again.
const maxTries = 10

var errOvertaken = errors.New("a manager with overlapping work has written the Lease meanwhile")

// Leases is the part of a client for one namespace's Leases that a Lock needs.
type Leases interface {
	Get(context.Context, string, metav1.GetOptions) (*coordinationv1.Lease, error)
	Create(context.Context, *coordinationv1.Lease, metav1.CreateOptions) (*coordinationv1.Lease, error)
	Update(context.Context, *coordinationv1.Lease, metav1.UpdateOptions) (*coordinationv1.Lease, error)
}

// Lock shows an elector the claims that overlap with its work as if they were a whole Lease.
type Lock struct {
	Leases Leases
	// Holder is unique to the process.
	Holder string
	Work   Work

	// seen is the overlapping claims as the elector last read or wrote them.
	seen []byte
}

var _ resourcelock.Interface = (*Lock)(nil)

// Get returns the record of an overlapping claim, or an empty one. The bytes stand for all such claims,
// so the elector takes over only when none of them has been renewed for the length of a lease.
func (l *Lock) Get(ctx context.Context) (*resourcelock.LeaderElectionRecord, []byte, error) {
	_, overlapping, _, err := l.read(ctx)
	if err != nil {
		return nil, nil, err
	}
	l.seen = encode(overlapping)
	if len(overlapping) == 0 {
		return &resourcelock.LeaderElectionRecord{}, l.seen, nil
	}
	return &overlapping[0].Record, l.seen, nil
}

// Create makes the Lease, with this manager's claim.
func (l *Lock) Create(ctx context.Context, record resourcelock.LeaderElectionRecord) error {
	lease := &coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{Name: LeaseName}}
	own := []claim{{l.Work, record}}
	writeClaims(lease, own)
	if _, err := l.Leases.Create(ctx, lease, metav1.CreateOptions{}); err != nil {
		return err
	}
	l.seen = encode(own)
	return nil
}

// Update puts this manager's claim in place of the overlapping ones, unless they have changed since
// the elector saw them. A record with no holder gives up this manager's claim, and leaves all others.
func (l *Lock) Update(ctx context.Context, record resourcelock.LeaderElectionRecord) (err error) {
	for range maxTries {
		if err = l.tryUpdate(ctx, record); !apierrors.IsConflict(err) {
			break
		}
	}
	return err
}

func (l *Lock) tryUpdate(ctx context.Context, record resourcelock.LeaderElectionRecord) error {
	lease, overlapping, others, err := l.read(ctx)
	switch {
	case err != nil:
		return err
	case record.HolderIdentity == "":
		overlapping = slices.DeleteFunc(overlapping, func(c claim) bool { return c.Record.HolderIdentity == l.Holder })
	case !bytes.Equal(encode(overlapping), l.seen):
		return errOvertaken
	default:
		overlapping = []claim{{l.Work, record}}
	}
	writeClaims(lease, slices.Concat(overlapping, others))
	if _, err := l.Leases.Update(ctx, lease, metav1.UpdateOptions{}); err != nil {
		return err
	}
	l.seen = encode(overlapping)
	return nil
}

func (l *Lock) read(ctx context.Context) (lease *coordinationv1.Lease, overlapping, others []claim, err error) {
	if lease, err = l.Leases.Get(ctx, LeaseName, metav1.GetOptions{}); err != nil {
		return nil, nil, nil, err
	}
	claims, err := readClaims(lease)
	for _, c := range claims {
		if c.Work.Overlaps(l.Work) {
			overlapping = append(overlapping, c)
		} else {
			others = append(others, c)
		}
	}
	return lease, overlapping, others, err
}

// RecordEvent does nothing, as the elector logs the same news.
func (l *Lock) RecordEvent(string) {}

// Identity returns the holder.
func (l *Lock) Identity() string { return l.Holder }

// Describe names the Lease in the log.
func (l *Lock) Describe() string { return LeaseName }
