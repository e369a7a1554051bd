package capture

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/seatrial/seatrial/harness/object"
)

// step is a step without its keyword.
type step struct {
	text      string
	documents []Fields
}

type page struct{ strings.Builder }

func render(d *dump, inventory *Inventory, nodes nodePlan) string {
	var p page
	p.WriteString("Feature: Captured from a dump\n")
	p.comment("  ", "Secrets and ConfigMaps hold stand-ins. The cloud holds what the objects' IDs imply.",
		"Every object and condition is as old as the scenario, so timeouts start again.")
	p.comment("  ", d.notes.forScenario()...)
	p.WriteString("\n  Scenario: " + d.title() + "\n")

	before := slices.Concat([]step{{text: "the operator stops"}}, inventory.steps, nodes.steps)
	restore, namespaces := step{text: "I restore:"}, sets.New[string]()
	for _, o := range d.sorted() {
		restore.documents = append(restore.documents, o.Object)
		namespaces.Insert(o.GetNamespace())
	}
	before = append(before, restore)
	for _, name := range sets.List(d.namespacesDeleting.Intersection(namespaces)) {
		before = append(before, step{text: fmt.Sprintf("I delete Namespace %q", name)})
	}
	p.steps("Given", before)
	p.steps("Then", d.seen())

	lasting, unexplained := d.lasting(inventory)
	p.WriteString("\n")
	if len(unexplained) > 0 {
		p.comment("    ", "The dump does not show what lay behind these. If a fault did, add it here.")
		p.comment("    ", unexplained...)
	}
	for _, machine := range nodes.keptOut {
		p.comment("    ", fmt.Sprintf("If its Node was only late, go on with: When the node of %s joins", machine))
	}
	p.steps("When", []step{{text: "the operator starts"}})
	p.steps("Then", lasting)
	p.comment("    ", "Go on with what happened next, and with what should have.")
	return p.String()
}

// objectsExceed reports whether the objects alone would take more of a page than that.
func (d *dump) objectsExceed(size int) bool {
	for _, o := range d.objects {
		var p page
		p.documents([]Fields{o.Object})
		if size -= p.Len(); size < 0 {
			return true
		}
	}
	return false
}

func (d *dump) title() string {
	switch clusters := d.ofCore("Cluster"); len(clusters) {
	case 0:
		return object.KeyOf(d.sorted()[0]).String() + " as it was dumped"
	case 1:
		return subject(clusters[0]) + " as it was dumped"
	default:
		return fmt.Sprintf("%d clusters as they were dumped", len(clusters))
	}
}

func (p *page) steps(keyword string, steps []step) {
	const fence = "      \"\"\"\n"
	for _, s := range steps {
		p.WriteString("    " + keyword + " " + s.text + "\n")
		keyword = "And"
		if len(s.documents) == 0 {
			continue
		}
		p.WriteString(fence)
		p.documents(s.documents)
		p.WriteString(fence)
	}
}

func (p *page) documents(documents []Fields) {
	for line := range strings.Lines(asYAML(documents)) {
		p.WriteString("      " + line)
	}
}

const pageWidth = 130

// comment writes paragraphs, wrapped at spaces.
func (p *page) comment(margin string, paragraphs ...string) {
	for _, paragraph := range paragraphs {
		line := margin + "#"
		for n, word := range strings.Fields(oneLine(paragraph)) {
			if n > 0 && len(line)+1+len(word) > pageWidth {
				p.WriteString(line + "\n")
				line = margin + "#  "
			}
			line += " " + word
		}
		p.WriteString(line + "\n")
	}
}

// oneLine keeps text from a dump from ending a comment, or from steering a terminal.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, text)
}
