package steps_test

import (
	"runtime/pprof"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/onsi/gomega"

	"github.com/seatrial/seatrial/internal/runner"
)

func TestNoGoroutineOfAControllerOutlivesItsScenario(t *testing.T) {
	g := gomega.NewWithT(t)
	// A cluster from a class starts nearly all of Cluster API's controllers.
	g.Expect(run(t, load(t, "../features/templates/class.feature:3")[0], 1).Status).To(gomega.Equal(runner.Passed))
	// They have been told to end, and nothing says when they have.
	g.Eventually(func() string {
		var stacks strings.Builder
		g.Expect(pprof.Lookup("goroutine").WriteTo(&stacks, 1)).To(gomega.Succeed())
		// Nothing can end the goroutine of Cluster API's cache of applies. That cache is never used, and holds nothing.
		others := slices.DeleteFunc(strings.Split(stacks.String(), "\n\n"), func(stack string) bool {
			return strings.Contains(stack, "cluster-api/internal/util/ssa.NewCache.func")
		})
		return strings.Join(others, "\n\n")
	}, time.Minute).ShouldNot(gomega.MatchRegexp(`sigs.k8s.io/cluster-api|controller-runtime/pkg/internal/(controller|source)|seatrial/(operator|fakecloud)`))
}
