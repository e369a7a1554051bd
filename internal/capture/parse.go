package capture

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/seatrial/seatrial/internal/source"
	"github.com/seatrial/seatrial/internal/yamltext"
)

// Fields is a JSON object of any shape.
type Fields = map[string]any

// item is one object of a dump.
type item struct {
	*unstructured.Unstructured
	// path and line give the start of its document.
	path string
	line int
}

func (it item) mistake(format string, args ...any) error {
	return &source.Error{Path: it.path, Line: it.line, Message: fmt.Sprintf(format, args...)}
}

// moved reports whether clusterctl move wrote the object's file.
func (it item) moved() bool {
	return filepath.Base(it.path) == it.GetKind()+"_"+it.GetNamespace()+"_"+it.GetName()+".yaml"
}

// document is one JSON value, and the line where it starts.
type document struct {
	json []byte
	line int
}

func parse(file File) ([]item, error) {
	text, line, err := source.Decode(file.Content)
	if err != nil {
		return nil, &source.Error{Path: file.Path, Line: line, Message: err.Error()}
	}
	objects, err := parseText(file.Path, text)
	// Only text that cannot be read is searched, as a ConfigMap in a sound dump may quote such output.
	if err != nil {
		if found := describeHeading.FindIndex(text); found != nil {
			line := 1 + bytes.Count(text[:found[0]], []byte("\n"))
			err = &source.Error{Path: file.Path, Line: line, Message: "this is the output of kubectl describe, which cannot be read: dump with kubectl get -o yaml"}
		}
	}
	return objects, err
}

// describeHeading matches the lines with which kubectl describe begins an object of any kind.
var describeHeading = regexp.MustCompile(`(?m)^[ \t]*Name:[ \t]+\S+\s+(Namespace|Labels|Annotations|Roles|API Version):`)

func parseText(path string, text []byte) (objects []item, err error) {
	documents, ok := splitJSON(text)
	if !ok {
		if documents, err = splitYAML(path, text); err != nil {
			return nil, err
		}
	}
	for _, doc := range documents {
		var value any
		at := item{path: path, line: doc.line}
		if kjson.Unmarshal(doc.json, &value) != nil {
			return nil, at.mistake("this document has a number that is out of range")
		}
		if objects, err = collect(objects, at, value); err != nil {
			return nil, err
		}
	}
	return objects, nil
}

// splitJSON reads JSON values that follow one another, as no YAML parser does.
func splitJSON(text []byte) (documents []document, ok bool) {
	decoder, line, counted := json.NewDecoder(bytes.NewReader(text)), 1, 0
	for {
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil {
			return documents, errors.Is(err, io.EOF)
		}
		start := int(decoder.InputOffset()) - len(value)
		line, counted = line+bytes.Count(text[counted:start], []byte("\n")), start
		documents = append(documents, document{value, line})
	}
}

func splitYAML(path string, text []byte) (documents []document, _ error) {
	var meter yamltext.Meter
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var node yaml.Node
		var value any
		err := decoder.Decode(&node)
		if errors.Is(err, io.EOF) {
			return documents, nil
		} else if past := meter.Add(&node); past != nil {
			return nil, &source.Error{Path: path, Line: past.Line, Message: past.Message}
		} else if err == nil {
			err = node.Decode(&value)
		}
		if err != nil {
			return nil, explainYAML(path, string(text), err)
		}
		doc := document{line: node.Content[0].Line}
		if doc.json, err = json.Marshal(value); err != nil {
			return nil, &source.Error{Path: path, Line: doc.line, Message: "this document has a key that is not text, or a number that JSON lacks: put it in quotes"}
		}
		documents = append(documents, doc)
	}
}

// yamlProblem takes a message only as far as the parser's own words go. What follows them may quote a Secret.
var yamlProblem = regexp.MustCompile(`line (\d+): ([a-z ]*(?:'[-:,\]}]')?)`)

func explainYAML(path, text string, err error) error {
	if usual := yamltext.UsualCause(text, err); usual != nil {
		return &source.Error{Path: path, Line: usual.Line, Message: usual.Message}
	}
	mistake := &source.Error{Path: path, Message: "this is not YAML or JSON"}
	if found := yamlProblem.FindStringSubmatch(err.Error()); found != nil {
		mistake.Line, _ = strconv.Atoi(found[1]) // The pattern allows only digits.
		mistake.Message += ": " + strings.TrimSpace(found[2])
	}
	if strings.Contains(err.Error(), "already defined") {
		mistake.Message = "this key appears twice: if two dumps were joined, put a line of --- between them"
	} else {
		mistake.Message += "; save the output of kubectl get -o yaml whole, with nothing around it"
	}
	return mistake
}

// collect appends the objects in a value, which may be a list.
func collect(objects []item, at item, value any) (_ []item, err error) {
	list, isList := value.([]any)
	fields, _ := value.(Fields)
	at.Unstructured = &unstructured.Unstructured{Object: fields}
	switch _, hasItems := fields["items"]; {
	case value == nil:
		return objects, nil
	case isList:
	case fields == nil:
		return nil, at.mistake("this is not a Kubernetes object: dump with kubectl get -o yaml or -o json")
	case at.GetKind() == "" || at.GetAPIVersion() == "":
		return nil, at.mistake("this document, or an item in it, has no kind or no apiVersion: was the dump cut off?")
	case hasItems && strings.HasSuffix(at.GetKind(), "List"):
		if list, isList = fields["items"].([]any); !isList && fields["items"] != nil {
			return nil, at.mistake("the items of this %s are not a list", at.GetKind())
		}
	case at.GetName() == "":
		return nil, at.mistake("a %q in this document has no metadata.name", at.GetKind())
	default:
		return append(objects, at), nil
	}
	for _, member := range list {
		// The API server leaves these out of the items of a built-in kind.
		if inner, ok := member.(Fields); ok && inner["kind"] == nil {
			inner["apiVersion"], inner["kind"] = at.GetAPIVersion(), strings.TrimSuffix(at.GetKind(), "List")
		}
		if objects, err = collect(objects, at, member); err != nil {
			return nil, err
		}
	}
	return objects, nil
}
