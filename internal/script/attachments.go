package script

import (
	"errors"
	"fmt"
	"path/filepath"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/internal/script/document"
)

// Documents reads the step's "FILE", or else its doc string.
func (a *Args) Documents() []document.Fields {
	var text string
	path, firstLine := a.Scenario.Path, 1
	switch {
	case a.Has("FILE"):
		content, err := a.Scenario.ReadFile(a.Text("FILE"))
		if err != nil {
			a.Refuse(err)
			return nil
		}
		text, path = string(content), filepath.Join(filepath.Dir(path), a.Text("FILE"))
	case a.Step.DocString != nil:
		a.AttachmentRead = true
		text, firstLine = a.Step.DocString.Content, a.Step.DocString.Line
	default:
		a.Refuse(errors.New(`this step needs a doc string below it: YAML or JSON between two lines of """`))
		return nil
	}
	a.Attachment = Attachment{text, path, firstLine}
	documents, err := document.Parse(text, a.variablesFor(text, path, firstLine))
	if mistake := (*document.Error)(nil); errors.As(err, &mistake) {
		a.RefuseAt(path, firstLine+mistake.Line-1, err)
	}
	a.checkAdmitted(path, firstLine, documents)
	return documents
}

// Document is Documents, for a step that takes one, with something in it.
func (a *Args) Document() document.Fields {
	documents := a.Documents()
	switch {
	case len(documents) == 0:
		return nil
	case len(documents) > 1:
		a.Refuse(fmt.Errorf("this step takes one document, not %d: remove the --- lines", len(documents)))
	case len(documents[0]) == 0:
		a.Refuse(errors.New("the document has no fields"))
	}
	return documents[0]
}

// DocumentAfter is Document if the step has the given ending, and otherwise nil.
func (a *Args) DocumentAfter(ending string) document.Fields {
	if !a.Chose(ending) {
		return nil
	}
	return a.Document()
}

// Column reads a table of one column.
func (a *Args) Column() []string {
	a.AttachmentRead = true
	if len(a.Step.Table) == 0 || len(a.Step.Table[0]) != 1 {
		a.Refuse(errors.New("this step needs a table below it, with one column"))
		return nil
	}
	var cells []string
	for _, row := range a.Step.Table {
		a.checkVariables(row[0], a.Scenario.Path, a.Step.Line)
		cells = append(cells, a.Expand(row[0]))
	}
	return cells
}

// checkAdmitted refuses a document that would send the operator to another host. Admission would too, but only once the scenario runs.
func (a *Args) checkAdmitted(path string, line int, documents []document.Fields) {
	for _, fields := range documents {
		a.RefuseAt(path, line, a.Vocabulary.Subject.Operator.Admit(&unstructured.Unstructured{Object: fields}))
	}
}

// Attachment is the text of a doc string or a file, and where it begins.
type Attachment struct {
	Text, Path string
	FirstLine  int
}

// Table reads the table below the step, with its variables filled in.
func (a *Args) Table() (rows [][]string) {
	a.AttachmentRead = true
	if len(a.Step.Table) == 0 {
		a.Refuse(errors.New("this step needs a table below it"))
	}
	for _, cells := range a.Step.Table {
		var row []string
		for _, cell := range cells {
			row = append(row, a.Fill(cell))
		}
		rows = append(rows, row)
	}
	return rows
}
