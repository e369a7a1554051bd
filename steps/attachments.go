package steps

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/seatrial/seatrial/internal/script/document"
)

// documents reads the step's "FILE", or else its doc string.
func (a *args) documents() []document.Fields {
	var text string
	path, firstLine := a.scenario.Path, 1
	switch {
	case a.has("FILE"):
		content, err := a.scenario.ReadFile(a.text("FILE"))
		if err != nil {
			a.refuse(err)
			return nil
		}
		text, path = string(content), filepath.Join(filepath.Dir(path), a.text("FILE"))
	case a.step.DocString != nil:
		text, firstLine, a.attachmentRead = a.step.DocString.Content, a.step.DocString.Line, true
	default:
		a.refuse(errors.New(`this step needs a doc string below it: YAML or JSON between two lines of """`))
		return nil
	}
	a.attachment = attachment{text, path, firstLine}
	documents, err := document.Parse(text, a.variablesFor(text, path, firstLine))
	if mistake := (*document.Error)(nil); errors.As(err, &mistake) {
		a.refuseAt(path, firstLine+mistake.Line-1, err)
	}
	a.fence(path, firstLine, documents)
	return documents
}

// document is documents, for a step that takes one, with something in it.
func (a *args) document() document.Fields {
	documents := a.documents()
	switch {
	case len(documents) == 0:
		return nil
	case len(documents) > 1:
		a.refuse(fmt.Errorf("this step takes one document, not %d: remove the --- lines", len(documents)))
	case len(documents[0]) == 0:
		a.refuse(errors.New("the document has no fields"))
	}
	return documents[0]
}

// documentAfter is document if the step has the given ending, and otherwise nil.
func (a *args) documentAfter(ending string) document.Fields {
	if !a.Chose(ending) {
		return nil
	}
	return a.document()
}

// column reads a table of one column.
func (a *args) column() []string {
	a.attachmentRead = true
	if len(a.step.Table) == 0 || len(a.step.Table[0]) != 1 {
		a.refuse(errors.New("this step needs a table below it, with one column"))
		return nil
	}
	var cells []string
	for _, row := range a.step.Table {
		a.checkVariables(row[0], a.scenario.Path, a.step.Line)
		cells = append(cells, a.expand(row[0]))
	}
	return cells
}
