package feature_test

import (
	"testing"

	"github.com/onsi/gomega"

	"github.com/seatrial/seatrial/internal/feature"
)

func TestWrittenTagsReadBackAlike(t *testing.T) {
	g := gomega.NewWithT(t)
	g.Expect(feature.TagsToWrite([]string{"@seed-5", "@a", "@Seed-7"}, []feature.Step{{Text: "x"}})).To(gomega.HaveExactElements("@a", "@Seed-7"))
	g.Expect(feature.TagsToWrite(nil, []feature.Step{{Text: "<a>"}, {Text: "<b>"}})).To(gomega.HaveExactElements(feature.LiteralTag))
}

func TestAMovedStepNamesTheSameFile(t *testing.T) {
	for file, want := range map[string]string{"a.yaml": `I apply "../features/a.yaml"`, "../out/a.yaml": `I apply "a.yaml"`, "/a.yaml": `I apply "/a.yaml"`} {
		moved, err := feature.Step{Text: `I apply "` + file + `"`}.Moved(file, "features", "out")
		gomega.NewWithT(t).Expect(moved.Text, err).To(gomega.Equal(want))
	}
}
