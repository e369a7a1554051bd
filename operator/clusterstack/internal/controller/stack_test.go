package controller

import (
	"strings"
	"testing"

	"github.com/seatrial/seatrial/operator/clusterstack/api/v1alpha1"
	"github.com/seatrial/seatrial/operator/internal/phase"
)

// The CRD refuses these specs, so no scenario can store one. An earlier CRD may have.
func TestASpecThatPredatesValidationIsReported(t *testing.T) {
	for want, spec := range map[string]v1alpha1.ClusterStackSpec{
		`the name "my-stack"`:  {Provider: "docker", Name: "my-stack", KubernetesVersion: "1.27"},
		`spec.versions: "1.0"`: {Provider: "docker", Name: "ferrol", KubernetesVersion: "1.27", Versions: []string{"1.0"}},
	} {
		pass := &stackPass{Pass: &phase.Pass[*v1alpha1.ClusterStack]{Object: &v1alpha1.ClusterStack{Spec: spec}}}
		if got := pass.survey(t.Context()); got.Reason() != failedToParse || !strings.Contains(got.Message(), want) {
			t.Errorf("got %s: %s; want %q", got.Reason(), got.Message(), want)
		}
	}
}
