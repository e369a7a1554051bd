package capture

import (
	"strings"
	"testing"

	"github.com/onsi/gomega"
	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	"github.com/seatrial/seatrial/internal/feature"
)

var awkward = rapid.Custom(func(t *rapid.T) string {
	piece := rapid.OneOf(rapid.StringN(1, 3, -1), rapid.SampledFrom([]string{
		`"`, `"""`, `\"\"\"`, `\`, "\n", "\r", "\n---\n", "\n\"\"\"\n", "# ", ": ", " ", "\t", "${X}", "{", "]", "no", "Y", "true", "1e3", "010", "0o7", "2025-01-01", "0x1F", "null", "1_0", ".5", "'",
	}))
	return strings.Join(rapid.SliceOfN(piece, 1, 5).Draw(t, "pieces"), "")
})

func TestTextSurvivesADocStringUnchanged(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, written := gomega.NewWithT(t), Fields{"spec": Fields{"text": awkward.Draw(t, "text")}}
		var p page
		p.WriteString("Feature: F\n  Scenario: S\n")
		p.steps("Given", []step{{text: "I restore:", documents: []Fields{written}}})
		scenarios, err := feature.Parse("captured", []byte(p.String()))
		g.Expect(err).NotTo(gomega.HaveOccurred())
		var read Fields
		g.Expect(yaml.Unmarshal([]byte(scenarios[0].Steps[0].DocString.Content), &read)).To(gomega.Succeed())
		g.Expect(read).To(gomega.Equal(written))
	})
}
