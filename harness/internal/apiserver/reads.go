package apiserver

import (
	"bytes"
	"cmp"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/seatrial/seatrial/harness/object"
)

// ReadMirror answers a plain get or list from the mirror, as the API server's watch cache would, with virtual
// times. The mirror must be current. It returns nil for whatever only the API server can answer: a read that the
// user may not do, an object that is missing or stored in another version, paging, fields and other formats.
func (s *Server) ReadMirror(user *User, request *http.Request) (*http.Response, error) {
	target, query := TargetOf(request.URL.Path), request.URL.Query()
	kind, mirrored := s.mirrored(target)
	selector, err := labels.Parse(query.Get("labelSelector"))
	query.Del("labelSelector")
	format, _, _ := strings.Cut(request.Header.Get("Accept"), ",")
	if request.Method != http.MethodGet || !mirrored || target.Subresource != "" || err != nil || len(query) > 0 || format != runtime.ContentTypeJSON {
		return nil, nil
	}
	verb, content := "get", s.mirror.get(kind, target)
	if target.Name == "" {
		verb, content = "list", s.mirror.list(kind, target, selector)
	}
	if content == nil {
		return nil, nil
	}
	if allowed, err := s.May(request.Context(), user, Permission{verb, target.Resource}); !allowed {
		return nil, err
	}
	body, err := json.Marshal(content)
	return JSONResponse(request, http.StatusOK, body), err
}

// mirrored returns a target's kind if that is served just as it is stored, and each write to it is one revision.
func (s *Server) mirrored(target Target) (Kind, bool) {
	kind, known := s.Kinds.Serving(target.Resource)
	plain := kind.Schema != nil || kind.Group == "" && (kind.Kind == "Secret" || kind.Kind == "ConfigMap")
	return kind, known && plain && kind.Version == target.Version
}

func (m *mirror) get(kind Kind, target Target) map[string]any {
	o := m.store.Get(object.NewKey(kind.GroupKind(), target.Namespace, target.Name))
	if o == nil || o.GroupVersionKind() != kind.GroupVersionKind {
		return nil
	}
	return o.Object
}

func (m *mirror) list(kind Kind, target Target, selector labels.Selector) map[string]any {
	// The API server keeps ConfigMaps of its own, which the mirror leaves out.
	if kind.Schema == nil || !kind.Namespaced && target.Namespace != "" {
		return nil
	}
	found := slices.DeleteFunc(m.store.List(kind.GroupKind()), func(o *unstructured.Unstructured) bool {
		return target.Namespace != "" && o.GetNamespace() != target.Namespace || !selector.Matches(labels.Set(o.GetLabels()))
	})
	slices.SortFunc(found, func(a, b *unstructured.Unstructured) int {
		return cmp.Compare(a.GetNamespace()+"/"+a.GetName(), b.GetNamespace()+"/"+b.GetName())
	})
	items := make([]map[string]any, len(found))
	for n, o := range found {
		if items[n] = o.Object; o.GroupVersionKind() != kind.GroupVersionKind {
			return nil
		}
	}
	return map[string]any{
		"apiVersion": kind.GroupVersion().String(), "kind": kind.Kind + "List", "items": items,
		"metadata": map[string]string{"continue": "", "resourceVersion": strconv.FormatInt(m.latest(), 10)},
	}
}

func (m *mirror) latest() int64 {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.revision
}

// JSONResponse is a reply that did not come from the API server.
func JSONResponse(request *http.Request, status int, body []byte) *http.Response {
	return &http.Response{
		StatusCode: status, Request: request, Header: http.Header{"Content-Type": {runtime.ContentTypeJSON}},
		Body: io.NopCloser(bytes.NewReader(body)), ContentLength: int64(len(body)),
	}
}
