package hunt

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/seatrial/seatrial/internal/source"
	"github.com/seatrial/seatrial/internal/yamltext"
)

// AcceptedFile is the usual name of the file of accepted findings.
const AcceptedFile = "seatrial-accepted.yaml"

const acceptedHeader = `# Findings that "seatrial hunt" does not fail for. "seatrial hunt --accept" brings this file up to date.`

// witness is a run that showed a finding. If that run passes, the finding is fixed.
type witness struct {
	Life string `yaml:"life,omitempty"`
	// Trial is empty for the life's run with no fault.
	Trial string `yaml:"trial,omitempty"`
}

// acceptance is one entry of the file.
type acceptance struct {
	Finding string  `yaml:"finding"`
	Witness witness `yaml:",inline"`
	// node is the entry as it was read, with its comments.
	node *yaml.Node
}

// Accepted is the file of findings that fail no hunt. Get one from ReadAccepted.
type Accepted struct {
	Path    string
	entries []acceptance
	// earlier are the findings whose scenarios earlier hunts have written. They are tried first too, but still fail a hunt.
	earlier []acceptance
	// head and foot are the comments around the list.
	head, foot string
}

// ReadAccepted reads the file. One that is not there accepts nothing.
func ReadAccepted(path string) (*Accepted, error) {
	a := &Accepted{Path: path, head: acceptedHeader}
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return a, nil
	}
	text, err := source.ReadText(source.Disk, path)
	if err != nil {
		return nil, err
	}
	if mistake := a.parse(string(text)); mistake != nil {
		return nil, &source.Error{Path: path, Line: mistake.Line, Message: mistake.Message}
	}
	return a, nil
}

func (a *Accepted) parse(text string) *yamltext.Error {
	if mistake := yamltext.Check(text); mistake != nil {
		return mistake
	}
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return yamltext.Explain(text, err)
		}
		list := document.Content[0]
		if list.Tag == "!!null" {
			continue
		}
		if list.Kind != yaml.SequenceNode {
			return &yamltext.Error{Line: list.Line, Message: `this must be a list of findings, each beginning "- finding:"`}
		}
		a.head, a.foot = document.HeadComment, document.FootComment
		for _, node := range list.Content {
			if mistake := a.parseEntry(node); mistake != nil {
				return mistake
			}
		}
	}
}

func (a *Accepted) parseEntry(node *yaml.Node) *yamltext.Error {
	var fields map[string]string
	if node.Decode(&fields) != nil {
		return &yamltext.Error{Line: node.Line, Message: "an entry has the fields finding, life and trial, each once and each a text"}
	}
	entry := acceptance{node: node}
	places := map[string]*string{"finding": &entry.Finding, "life": &entry.Witness.Life, "trial": &entry.Witness.Trial}
	for name, value := range fields {
		place := places[strings.ToLower(name)]
		if place == nil {
			return &yamltext.Error{Line: node.Line, Message: fmt.Sprintf("unknown field %q: an entry has finding, life and trial; put a remark after #", name)}
		}
		*place = strings.TrimSpace(value)
	}
	if entry.Finding == "" {
		return &yamltext.Error{Line: node.Line, Message: "this entry names no finding: give it one, or remove it"}
	}
	a.entries = append(a.entries, entry)
	return nil
}

// alike allows for a person's letter case and spacing.
func alike(a, b string) bool {
	return strings.EqualFold(strings.Join(strings.Fields(a), " "), strings.Join(strings.Fields(b), " "))
}

func (a *Accepted) has(name string) bool {
	return slices.ContainsFunc(a.entries, func(e acceptance) bool { return alike(e.Finding, name) })
}

func (a *Accepted) hasLife(name string) bool {
	return slices.ContainsFunc(slices.Concat(a.entries, a.earlier), func(e acceptance) bool { return e.Witness.Life == name })
}

func (a *Accepted) hasWitness(w witness) bool {
	return slices.ContainsFunc(slices.Concat(a.entries, a.earlier), func(e acceptance) bool { return e.Witness == w })
}

// write replaces the file with one that holds some entries.
func (a *Accepted) write(entries []acceptance) error {
	list := &yaml.Node{Kind: yaml.SequenceNode}
	for _, entry := range entries {
		if entry.node == nil {
			entry.node = &yaml.Node{}
			if err := entry.node.Encode(entry); err != nil {
				return err
			}
		}
		list.Content = append(list.Content, entry.node)
	}
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := encoder.Encode(&yaml.Node{Kind: yaml.DocumentNode, HeadComment: a.head, FootComment: a.foot, Content: []*yaml.Node{list}}); err != nil {
		return err
	}
	return os.WriteFile(a.Path, text.Bytes(), 0o644)
}
