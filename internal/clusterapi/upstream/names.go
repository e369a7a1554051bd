package upstream

import (
	"context"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"net/http"
	"sync"

	utilrand "k8s.io/apimachinery/pkg/util/rand"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/seatrial/seatrial/internal/kube/apiserver"
)

// nameGenerator guards apimachinery's generator, which all workers share. A reconcile holds it
// throughout, except during its writes. So a reconcile must not write from several goroutines
// at once: the second would unlock a mutex that is not locked, which ends the process.
var nameGenerator sync.Mutex

// naming is one reconcile's use of the generator. It is in that reconcile's context.
type naming struct {
	seed int64
	// writes counts those so far, by path.
	writes map[string]int
}

type namingKey struct{}

// seededNames makes the names that a reconciler generates follow from the seed.
// They matter: among equals, a MachineSet deletes by name.
func seededNames(seeds *rand.Rand) Wrapper {
	return func(next reconcile.Reconciler) reconcile.Reconciler {
		return reconcile.Func(func(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
			n := &naming{seeds.Int64(), map[string]int{}}
			n.takeGenerator("")
			defer nameGenerator.Unlock()
			return next.Reconcile(context.WithValue(ctx, namingKey{}, n), request)
		})
	}
}

// takeGenerator locks the generator and seeds it from the path of the last write. The writes before
// that must not count: the topology controller goes through templates in a map's order, and for
// each it makes a dry run and then generates the name of the template that replaces it.
func (n *naming) takeGenerator(path string) {
	n.writes[path]++
	nameGenerator.Lock()
	utilrand.Seed(n.seed + int64(crc32.ChecksumIEEE(fmt.Appendf(nil, "%s %d", path, n.writes[path]))))
}

// shareNameGenerator lets other workers generate names while a reconcile of ours waits for a write.
func shareNameGenerator(next http.RoundTripper) http.RoundTripper {
	return apiserver.RoundTripper(func(request *http.Request) (*http.Response, error) {
		if n, ok := request.Context().Value(namingKey{}).(*naming); ok && request.Method != http.MethodGet {
			nameGenerator.Unlock()
			defer n.takeGenerator(request.URL.Path)
		}
		return next.RoundTrip(request)
	})
}
