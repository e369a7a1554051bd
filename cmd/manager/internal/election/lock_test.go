package election

import (
	"context"
	"errors"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/onsi/gomega"
	coordinationv1 "k8s.io/api/coordination/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
)

// store keeps one Lease, with the API server's version check.
type store struct {
	lease *coordinationv1.Lease
	// meanwhile runs once, between the next update's read and its write.
	meanwhile func()
}

func (s *store) Get(context.Context, string, metav1.GetOptions) (*coordinationv1.Lease, error) {
	if s.lease == nil {
		return nil, apierrors.NewNotFound(coordinationv1.Resource("leases"), LeaseName)
	}
	return s.lease.DeepCopy(), nil
}

func (s *store) Create(_ context.Context, lease *coordinationv1.Lease, _ metav1.CreateOptions) (*coordinationv1.Lease, error) {
	s.lease = lease.DeepCopy()
	return lease, nil
}

func (s *store) Update(_ context.Context, lease *coordinationv1.Lease, _ metav1.UpdateOptions) (*coordinationv1.Lease, error) {
	if run := s.meanwhile; run != nil {
		s.meanwhile = nil
		run()
	}
	if lease.ResourceVersion != s.lease.ResourceVersion {
		return nil, apierrors.NewConflict(coordinationv1.Resource("leases"), LeaseName, errors.New("stale"))
	}
	s.lease = lease.DeepCopy()
	s.lease.ResourceVersion += "+"
	return lease, nil
}

func (s *store) lock(holder, namespace string) *Lock {
	return &Lock{Leases: s, Holder: holder, Work: Work{Families: map[string]string{"stackit": namespace}}}
}

// renewal returns a record that differs with n, as the elector's do with the time.
func renewal(l *Lock, n int64) resourcelock.LeaderElectionRecord {
	return resourcelock.LeaderElectionRecord{HolderIdentity: l.Holder, RenewTime: metav1.Unix(n, 0)}
}

// acquire does what an elector does while no claim has run out.
func acquire(ctx context.Context, l *Lock) bool {
	record, _, err := l.Get(ctx)
	if apierrors.IsNotFound(err) {
		return l.Create(ctx, renewal(l, 1)) == nil
	}
	return err == nil && (record.HolderIdentity == "" || record.HolderIdentity == l.Holder) && l.Update(ctx, renewal(l, 1)) == nil
}

func TestARaceIsLostOnlyToOverlappingWork(t *testing.T) {
	for namespace, bothLead := range map[string]bool{"a": false, "b": true} {
		g, s := gomega.NewWithT(t), &store{lease: &coordinationv1.Lease{}}
		s.meanwhile = func() { g.Expect(acquire(t.Context(), s.lock("quick", namespace))).To(gomega.BeTrue()) }
		g.Expect(acquire(t.Context(), s.lock("slow", "a"))).To(gomega.Equal(bothLead))
		g.Expect(*s.lease.Spec.HolderIdentity).To(gomega.HavePrefix("quick"))
	}
}

func TestATakeoverNeedsEveryOverlappingClaimToStandStill(t *testing.T) {
	g, ctx, s := gomega.NewWithT(t), t.Context(), &store{}
	a, b, all := s.lock("a", "a"), s.lock("b", "b"), s.lock("all", "")
	g.Expect(acquire(ctx, a) && acquire(ctx, b)).To(gomega.BeTrue())
	_, before, _ := all.Get(ctx)
	g.Expect(b.Update(ctx, renewal(b, 2))).To(gomega.Succeed())
	g.Expect(all.Update(ctx, renewal(all, 2))).To(gomega.MatchError(errOvertaken))
	_, after, _ := all.Get(ctx)
	g.Expect(after).NotTo(gomega.Equal(before))

	g.Expect(all.Update(ctx, renewal(all, 20))).To(gomega.Succeed())
	g.Expect(a.Update(ctx, renewal(a, 21))).To(gomega.MatchError(errOvertaken))
	g.Expect(b.Update(ctx, resourcelock.LeaderElectionRecord{})).To(gomega.Succeed())
	g.Expect(*s.lease.Spec.HolderIdentity).To(gomega.Equal("all"))
}

func TestAManagerLeadsExactlyIfNoLeaderOverlapsWithIt(t *testing.T) {
	random, s := rand.New(rand.NewPCG(1, 1)), &store{}
	pick := func() string { return []string{"", "a", "b"}[random.IntN(3)] }
	var locks []*Lock
	for n := range 12 {
		work := Work{Families: map[string]string{"x" + pick(): pick(), "x" + pick(): pick()}, WatchFilter: pick()}
		locks = append(locks, &Lock{Leases: s, Holder: strconv.Itoa(n), Work: work})
	}
	leaders := map[*Lock]bool{}
	for step := range 500 {
		l := locks[random.IntN(len(locks))]
		if leaders[l] {
			gomega.NewWithT(t).Expect(l.Update(t.Context(), resourcelock.LeaderElectionRecord{})).To(gomega.Succeed())
			delete(leaders, l)
			continue
		}
		free := true
		for leader := range leaders {
			free = free && !l.Work.Overlaps(leader.Work)
		}
		if acquire(t.Context(), l) != free {
			t.Fatalf("step %d: %v should lead: %v, beside %s", step, l.Work, free, s.lease.Annotations)
		}
		if free {
			leaders[l] = true
		}
	}
}

func TestUnreadableClaimsAreNotTakenForNone(t *testing.T) {
	s := &store{lease: &coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{claimsAnnotation: "["}}}}
	_, _, err := s.lock("a", "").Get(t.Context())
	gomega.NewWithT(t).Expect(err).To(gomega.MatchError(gomega.ContainSubstring("so remove it")))
}
