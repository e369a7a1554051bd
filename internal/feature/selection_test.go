package feature_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/onsi/gomega"
	"pgregory.net/rapid"

	"github.com/seatrial/seatrial/internal/feature"
)

var files = fstest.MapFS{
	"a.feature":             {Data: []byte(sample)},
	"sub dir/b.FEATURE":     {Data: []byte("Feature: B\nScenario: Odd (name\nGiven x")},
	"sub dir/data/é.yaml":   {Data: []byte("\ufeffkind: A\r\n")},
	"sub dir/.#b.feature":   {Data: []byte("an editor's lock")},
	".snapshot/old.feature": {Data: []byte("a hidden copy")},
}

func selected(s feature.Selection) string {
	scenarios, err := feature.Load(s)
	if err != nil {
		return err.Error()
	}
	var lines []string
	for _, sc := range scenarios {
		lines = append(lines, fmt.Sprint(sc.Line))
	}
	return strings.Join(lines, " ")
}

func TestSelectionOnDiskAndEmbedded(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", files); err != nil {
		t.Fatal(err)
	}
	paths := func(p ...string) feature.Selection { return feature.Selection{Paths: p} }
	tags := func(e ...string) feature.Selection { return feature.Selection{Tags: e} }
	for _, c := range []struct {
		selection feature.Selection
		want      string
	}{
		{paths(), "10 35 36 2"},
		{paths("sub dir/", "./a.feature"), "2 10 35 36"},
		{paths("a.feature:36", "./a.feature", "."), "36 10 35 2"},
		{paths("a.feature:9"), "10"},  // a tag
		{paths("a.feature:16"), "10"}, // a blank line of a doc string
		{paths("a.feature:20"), "10"},
		{paths("a.feature:27"), "35 36"},
		{paths("a.feature:34"), "35 36"},
		{paths("a.feature:35"), "35"},
		{paths("a.feature:36:10"), "36 10"},
		{paths("a.feature:2"), "10 35 36"},
		{paths("a.feature:7"), "10 35 36"},
		{paths("a.feature:24"), "35 36"},
		{paths("a.feature:99"), "a.feature:99: no scenario selected: this line is in none; the nearest is a.feature:36"},
		{paths("sub dir:3"), "sub dir:3: this is a folder; a line number goes after a file"},
		{paths("sub dir/data"), "sub dir/data: no scenario selected: this folder holds no .feature file"},
		{tags("@rows"), "35 36"},
		{tags("@all and not (@rows or @none)"), "10"},
		{tags("@all", "~@one"), "35 36"},
		{tags("@one,@rows && ~@two"), "35 36"},
		{tags("@one or @rows and not @two"), "10 35 36"},
		{tags("NOT all"), "2"},
		{tags("@one or @rwos"), "no scenario has the tag @rwos: write @rows, or take it out of the expression"},
		{tags("@rows or not not @ONE"), "no scenario has the tag @ONE: write @one, or take it out of the expression"},
		{tags("@one and not @rwos"), "10"},
		{tags("@rows or @cows or @other"), "35 36"},
		{tags("@none"), `no scenario selected: none of the 4 in . has the tags "@none"`},
		{feature.Selection{Name: "odd (n"}, "2"},
		{feature.Selection{Name: "^(patch|wait 2)$"}, "10 36"},
		{feature.Selection{Name: "2 (y)", Tags: []string{"@all"}}, "36"},
	} {
		embedded := c.selection
		embedded.FS = files
		if onDisk, inFS := selected(c.selection), selected(embedded); onDisk != c.want || inFS != c.want {
			t.Errorf("%+v\non disk: %s\n  in FS: %s\n   want: %s", c.selection, onDisk, inFS, c.want)
		}
	}
	g := gomega.NewWithT(t)
	g.Expect(selected(paths("b.feature:3", ""))).To(gomega.Equal("b.feature: no such file or directory\nan empty path selects nothing"))

	for _, s := range []feature.Selection{{Name: "odd"}, {Name: "odd", FS: files}} {
		scenarios, err := feature.Load(s)
		g.Expect(err).NotTo(gomega.HaveOccurred())
		g.Expect(scenarios[0].ReadFile("./data/é.yaml")).To(gomega.BeEquivalentTo("kind: A\n"))
		_, err = scenarios[0].ReadFile("../none.yaml")
		g.Expect(err).To(gomega.MatchError(gomega.HavePrefix("none.yaml: ")))
	}
}

func TestBadTagExpressions(t *testing.T) {
	for _, expression := range []string{"", "@", "@a,", ",@a", "@a &&", "@a & @b", "@a @b", "(@a", "@a)", "not", "()", "@a or or @b"} {
		if got := selected(feature.Selection{FS: files, Tags: []string{expression}}); !strings.HasPrefix(got, "tag expression") {
			t.Errorf("%q gave %s", expression, got)
		}
	}
}

// drawTags gives an expression, and whether it holds for the tags @a and @b.
func drawTags(t *rapid.T, depth int) (string, bool) {
	operator := rapid.SampledFrom([]string{"", "not ", "~", " and ", "&&", " or ", ","}).Draw(t, "operator")
	if operator == "" || depth == 0 {
		tag := rapid.SampledFrom([]string{"@a", "b", "@c", "@ab"}).Draw(t, "tag")
		return tag, tag == "@a" || tag == "b"
	}
	left, l := drawTags(t, depth-1)
	if operator == "not " || operator == "~" {
		return operator + left, !l
	}
	right, r := drawTags(t, depth-1)
	if slices.Contains([]string{" or ", ","}, operator) {
		return "(" + left + operator + right + ")", l || r
	}
	return "(" + left + operator + right + ")", l && r
}

func TestTagExpressionsMeanWhatTheySay(t *testing.T) {
	tagged := fstest.MapFS{"t.feature": {Data: []byte("@a\nFeature: F\n@b\nScenario: S\nGiven x")}}
	rapid.Check(t, func(t *rapid.T) {
		expression, want := drawTags(t, 4)
		got := selected(feature.Selection{FS: tagged, Tags: []string{expression}})
		if want && got != "4" || !want && !strings.HasPrefix(got, "no scenario selected") {
			t.Fatalf("%s should be %v, and gave %s", expression, want, got)
		}
	})
}

func TestAFileWithAMistypedEndingIsRefused(t *testing.T) {
	for name, refused := range map[string]bool{
		"b.features": true, "b.faeture": true, "b.Feature.TXT": true,
		"b.feature~": false, "b.feature.bak": false, "b.txt": false, "feature": false,
	} {
		file := &fstest.MapFile{Data: []byte("Feature: F\nScenario: S\nGiven x")}
		got := selected(feature.Selection{FS: fstest.MapFS{"a.feature": file, name: file}})
		if refused && !strings.HasPrefix(got, name+": this file would never run") || !refused && got != "2" {
			t.Errorf("%s gave %s", name, got)
		}
	}
}
