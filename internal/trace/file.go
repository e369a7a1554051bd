package trace

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"iter"

	jsonpatch "github.com/evanphx/json-patch/v5"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/secrets"
)

// The types below are the file format, which docs/traces.md describes. Within
// a version, fields and entry types are only ever added.
const formatVersion = 1

type header struct {
	Format   string `json:"format"`
	Version  int    `json:"version"`
	Scenario string `json:"scenario"`
	Seed     uint64 `json:"seed"`
}

type line struct {
	At        float64           `json:"at"`
	Type      Type              `json:"type"`
	Actor     Actor             `json:"actor"`
	Object    object.Key        `json:"object,omitzero"`
	Site      string            `json:"site,omitempty"`
	Workload  string            `json:"workload,omitempty"`
	Text      string            `json:"text,omitempty"`
	Failed    bool              `json:"failed,omitempty"`
	Source    string            `json:"source,omitempty"`
	Patch     json.RawMessage   `json:"patch,omitempty"`
	Condition *object.Condition `json:"condition,omitempty"`
	Event     *KubernetesEvent  `json:"event,omitempty"`
	Call      *callLine         `json:"call,omitempty"`
	Resource  *resourceLine     `json:"resource,omitempty"`
}

type callLine struct {
	Cloud    string          `json:"cloud"`
	Verb     fakecloud.Verb  `json:"verb"`
	Resource fakecloud.Kind  `json:"resource"`
	Method   string          `json:"method"`
	Path     string          `json:"path"`
	Status   int             `json:"status"`
	Dropped  bool            `json:"dropped,omitempty"`
	Crashed  bool            `json:"crashed,omitempty"`
	Injected bool            `json:"injected,omitempty"`
	Error    string          `json:"error,omitempty"`
	Request  json.RawMessage `json:"request,omitempty"`
	Reply    json.RawMessage `json:"reply,omitempty"`
}

type resourceLine struct {
	Cloud   string         `json:"cloud"`
	Kind    fakecloud.Kind `json:"kind"`
	ID      string         `json:"id"`
	Name    string         `json:"name,omitempty"`
	ByCloud bool           `json:"byCloud,omitempty"`
}

// partSize is how many bytes of lines are masked and written at a time. No mask reaches from one line into the next.
const partSize = 256 << 10

// WriteTo writes the trace as JSON Lines, masked.
func (t *Trace) WriteTo(w io.Writer) (written int64, err error) {
	entries, normalize := t.All(), t.normalizer()
	nextLogged, stop := iter.Pull(t.OperatorLog())
	defer stop()

	var part bytes.Buffer
	flush := func() error {
		n, err := io.WriteString(w, normalize(t.secrets.HideInJSON(part.String())))
		written += int64(n)
		part.Reset()
		return err
	}
	encoder := json.NewEncoder(&part)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(header{"seatrial-trace", formatVersion, t.scenario, t.seed}); err != nil {
		return 0, err
	}
	for e := range entries {
		l, err := lineOf(e)
		if e.Type == Log && e.Actor == Operator {
			l.Text, _ = nextLogged()
		}
		// With a block lost, the lines of the log would be out of step.
		if err := cmp.Or(err, t.Err(), encoder.Encode(l)); err != nil {
			return written, err
		}
		if part.Len() >= partSize {
			if err := flush(); err != nil {
				return written, err
			}
		}
	}
	err = cmp.Or(flush(), t.Err())
	return written, err
}

func lineOf(e *Entry) (l line, err error) {
	l = line{
		At: e.At.Seconds(), Type: e.Type, Actor: e.Actor, Object: e.Object, Site: e.Site, Workload: e.Workload,
		Text: e.Text, Failed: e.Failed, Source: e.Source, Condition: e.Condition, Event: e.Event,
	}
	if c := e.Call; c != nil {
		l.Call = &callLine{c.Vendor, c.Verb, c.Kind, c.Method, c.Path, c.Status, c.Dropped, c.Crashed, c.Faulted, c.Error, c.Request, c.Reply}
	}
	if r := e.Resource; r != nil {
		l.Resource = &resourceLine{r.Vendor, r.Kind, r.ID, r.Name, r.Resource.Origin == fakecloud.ByCloud}
	}
	if e.Change != nil && e.Change.New != nil {
		l.Patch, err = jsonpatch.CreateMergePatch(showable(e.Change.Old), showable(e.Change.New))
	}
	return l, err
}

// showable is an object without its bookkeeping and without a Secret's values.
func showable(o *unstructured.Unstructured) []byte {
	if o == nil {
		return []byte("{}")
	}
	o = o.DeepCopy()
	o.SetManagedFields(nil)
	o.SetResourceVersion("")
	if o.GetKind() == "Secret" {
		unstructured.RemoveNestedField(o.Object, "metadata", "annotations", corev1.LastAppliedConfigAnnotation)
		data, _ := o.Object["data"].(map[string]any)
		for key := range data {
			data[key] = secrets.Redacted
		}
	}
	text, _ := json.Marshal(o.Object) // It was decoded from JSON.
	return text
}
