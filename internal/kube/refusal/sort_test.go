package refusal_test

import (
	"encoding/json"
	"testing"

	"github.com/onsi/gomega"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/seatrial/seatrial/internal/kube/refusal"
)

func TestSortCauses(t *testing.T) {
	g := gomega.NewWithT(t)
	invalid := func(details ...string) []byte {
		var causes field.ErrorList
		for _, detail := range details {
			causes = append(causes, field.Required(field.NewPath("spec"), detail))
		}
		text, err := json.Marshal(apierrors.NewInvalid(schema.GroupKind{Kind: "Thing"}, "t", causes).ErrStatus)
		g.Expect(err).NotTo(gomega.HaveOccurred())
		return text
	}
	g.Expect(refusal.SortCauses(invalid("c, d", "a", "b", "a"))).To(gomega.MatchJSON(invalid("a", "a", "b", "c, d")))
	for _, other := range [][]byte{invalid("only"), []byte(`{"message": "no causes"}`), []byte("not JSON")} {
		g.Expect(refusal.SortCauses(other)).To(gomega.Equal(other))
	}
}
