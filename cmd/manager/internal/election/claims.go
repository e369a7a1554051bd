package election

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
)

// claimsAnnotation holds the Lease's claims, as JSON.
const claimsAnnotation = "seatrial.dev/leaders"

// claim is one manager's hold on its work.
type claim struct {
	Work   Work                              `json:"work"`
	Record resourcelock.LeaderElectionRecord `json:"record"`
}

func readClaims(lease *coordinationv1.Lease) ([]claim, error) {
	text, ok := lease.Annotations[claimsAnnotation]
	if !ok {
		return nil, nil
	}
	var claims []claim
	if err := json.Unmarshal([]byte(text), &claims); err != nil {
		return nil, fmt.Errorf("the annotation %s of the Lease %s cannot be read, so remove it: %w", claimsAnnotation, lease.Name, err)
	}
	return claims, nil
}

// writeClaims also names the leaders in the spec, which is where kubectl looks for them.
func writeClaims(lease *coordinationv1.Lease, claims []claim) {
	slices.SortFunc(claims, func(a, b claim) int { return strings.Compare(a.Record.HolderIdentity, b.Record.HolderIdentity) })
	metav1.SetMetaDataAnnotation(&lease.ObjectMeta, claimsAnnotation, string(encode(claims)))
	var holders []string
	for _, c := range claims {
		holders = append(holders, c.Record.HolderIdentity)
	}
	lease.Spec.HolderIdentity = new(strings.Join(holders, ","))
}

func encode(claims []claim) []byte {
	text, _ := json.Marshal(claims) // Strings, numbers and times always marshal.
	return text
}
