package apiserver

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/seatrial/seatrial/harness/object"
)

// throughWriteBack makes the API server agree with a mirror that is ahead of etcd, for as long as there is one.
func (s *Server) throughWriteBack(next http.RoundTripper) http.RoundTripper {
	return RoundTripper(func(r *http.Request) (*http.Response, error) {
		target := TargetOf(r.URL.Path)
		s.mirror.mu.Lock()
		cache := s.mirror.writeBack
		s.mirror.mu.Unlock()
		if cache == nil || target.Resource.Resource == "" {
			return next.RoundTrip(r)
		}
		kind, _ := s.Kinds.Serving(target.Resource)
		t := &translation{writeBack: cache, request: r.Clone(r.Context()), target: target, kind: kind.GroupKind(), plain: kind.isPlain()}
		return t.roundTrip(next)
	})
}

// translation is one request on its way from the mirror's resource versions to etcd's revisions, and its reply on the way back.
type translation struct {
	*writeBack
	request *http.Request
	target  Target
	kind    schema.GroupKind
	plain   bool
}

func (t *translation) roundTrip(next http.RoundTripper) (*http.Response, error) {
	var body []byte
	if t.request.Body != nil {
		var err error
		body, err = io.ReadAll(t.request.Body)
		if err := errors.Join(err, t.request.Body.Close()); err != nil {
			return nil, err
		}
	}
	defer t.end()
	if err := t.begin(body); err != nil {
		return nil, err
	}
	response, err := next.RoundTrip(t.request)
	if err != nil {
		return nil, err
	}
	reply, err := io.ReadAll(response.Body)
	if err := errors.Join(err, response.Body.Close()); err != nil {
		return nil, err
	}
	if reply, err = t.translateReply(response, reply); err != nil {
		return nil, err
	}
	response.Header.Del("Content-Length")
	response.Body, response.ContentLength = io.NopCloser(bytes.NewReader(reply)), int64(len(reply))
	return response, nil
}

// begin flushes what the request is about, and translates it.
func (t *translation) begin(body []byte) error {
	t.mirror.mu.Lock()
	defer t.mirror.mu.Unlock()
	if t.inFlight == 0 {
		t.writes = nil
	}
	t.inFlight++
	t.events++
	t.current = t.current && t.request.Method == http.MethodGet
	name := t.target.Name
	if t.request.Method == http.MethodPost {
		name = cmp.Or(name, NameIn(body))
	}
	err := t.flush(t.request.Context(), func(key object.Key) bool { return key.GroupKind() == t.kind && (name == "" || key.Name == name) })
	t.translateQuery()
	if len(body) > 0 {
		body = t.translateBody(body)
		t.request.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body)), nil }
		t.request.Body, _ = t.request.GetBody()
	} else {
		t.request.Body = http.NoBody
	}
	t.request.ContentLength = int64(len(body))
	return err
}

func (t *translation) end() {
	t.mirror.mu.Lock()
	defer t.mirror.mu.Unlock()
	t.inFlight--
}

// translateQuery asks for the latest state in place of one that is no older than some version.
func (t *translation) translateQuery() {
	query := t.request.URL.Query()
	if version := query.Get("resourceVersion"); version == "" || version == "0" {
		return
	}
	if query.Get("resourceVersionMatch") == string(metav1.ResourceVersionMatchExact) {
		t.untranslatable = true
	}
	query.Del("resourceVersion")
	query.Del("resourceVersionMatch")
	t.request.URL.RawQuery = query.Encode()
}

// translateBody gives a request's preconditions etcd's revision. A version anywhere else is the user's data, and must stay.
func (t *translation) translateBody(body []byte) []byte {
	key := object.NewKey(t.kind, t.target.Namespace, t.target.Name)
	versions, understood := preconditionsIn(body)
	if r := t.records[key]; !understood && r != nil && bytes.Contains(body, strconv.AppendInt(nil, r.version, 10)) {
		t.untranslatable = true
	}
	for text, uses := range versions {
		version, err := strconv.ParseInt(text, 10, 64)
		if err != nil || version < versionsPerRevision {
			continue
		}
		quoted := strconv.AppendQuote(nil, text)
		if bytes.Count(body, quoted) != uses {
			t.untranslatable = true
		}
		body = bytes.ReplaceAll(body, quoted, strconv.AppendQuote(nil, strconv.FormatInt(t.revisionOf(key, version), 10)))
	}
	return body
}

// preconditionsIn counts how often each version is a precondition of an object, a merge patch, a deletion or a JSON patch.
func preconditionsIn(body []byte) (versions map[string]int, understood bool) {
	versions = map[string]int{}
	var whole struct {
		Metadata, Preconditions struct{ ResourceVersion string }
	}
	if json.Unmarshal(body, &whole) == nil {
		versions[cmp.Or(whole.Metadata.ResourceVersion, whole.Preconditions.ResourceVersion)]++
		return versions, true
	}
	var operations []struct {
		Path  string
		Value json.RawMessage
	}
	understood = json.Unmarshal(body, &operations) == nil
	for _, op := range operations {
		understood = understood && op.Path != "" && op.Path != "/metadata"
		if op.Path == "/metadata/resourceVersion" {
			versions[strings.Trim(string(op.Value), `"`)]++
		}
	}
	return versions, understood
}

// translateReply lets the mirror take in what a write has stored, and returns the reply as the mirror would show it.
func (t *translation) translateReply(response *http.Response, reply []byte) ([]byte, error) {
	t.mirror.mu.Lock()
	defer t.mirror.mu.Unlock()
	d, errParse := parseDocument(reply)
	if t.request.Method != http.MethodGet {
		var revision int64
		// A deletion can be two revisions, of which the reply has the first.
		if t.plain && t.request.Method != http.MethodDelete {
			revision, _ = strconv.ParseInt(d.get("resourceVersion"), 10, 64) // A refusal has none.
		}
		if err := t.mirror.sync(t.request.Context(), revision); err != nil {
			return nil, err
		}
		t.current = t.inFlight == 1
	}
	if response.StatusCode >= http.StatusBadRequest {
		return reply, nil
	}
	isJSON := strings.HasPrefix(response.Header.Get("Content-Type"), runtime.ContentTypeJSON)
	if !isJSON || errParse != nil || d.fields["rows"] != nil && d.fields["columnDefinitions"] != nil {
		t.untranslatable = true
		return reply, nil
	}
	return t.show(d)
}

// show translates an object, or a list with its items.
func (t *translation) show(d document) ([]byte, error) {
	if revision, err := strconv.ParseInt(d.get("resourceVersion"), 10, 64); err == nil {
		key := object.NewKey(t.kind, d.get("namespace"), d.get("name"))
		d.set("resourceVersion", strconv.FormatInt(t.versionOf(key, revision), 10))
	}
	if err := d.stopClock(t.wallTime); err != nil {
		return nil, err
	}
	if isList := d.get("uid") == "" && d.fields["items"] != nil; isList {
		if err := t.showItems(d); err != nil {
			return nil, err
		}
	}
	return d.encode()
}

func (t *translation) showItems(list document) (err error) {
	var items []json.RawMessage
	if err := json.Unmarshal(list.fields["items"], &items); err != nil {
		return err
	}
	for n, item := range items {
		d, err := parseDocument(item)
		if err != nil {
			return err
		}
		if items[n], err = t.show(d); err != nil {
			return err
		}
	}
	list.fields["items"], err = json.Marshal(items)
	return err
}
