package apiserver

import (
	"bytes"
	"cmp"
	"fmt"
	"net/http"
	"slices"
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
func (s *Server) ReadMirror(user *User, request *http.Request) ([]byte, error) {
	target, query := TargetOf(request.URL.Path), request.URL.Query()
	kind, mirrored := s.mirrored(target)
	selector, err := labels.Parse(query.Get("labelSelector"))
	query.Del("labelSelector")
	format, _, _ := strings.Cut(request.Header.Get("Accept"), ",")
	plainRead := request.Method == http.MethodGet && target.Subresource == "" && format == runtime.ContentTypeJSON
	onlyLabels := err == nil && len(query) == 0
	if !mirrored || !plainRead || !onlyLabels {
		return nil, nil
	}
	verb, read := "get", s.mirror.get
	if target.Name == "" {
		verb, read = "list", s.mirror.list
	}
	if allowed, err := s.May(request.Context(), user, Permission{verb, target.Resource}); !allowed {
		return nil, err
	}
	return read(kind, target, selector)
}

// mirrored returns a target's kind if that is served just as it is stored, and each write to it is one revision.
func (s *Server) mirrored(target Target) (Kind, bool) {
	kind, known := s.Kinds.Serving(target.Resource)
	return kind, known && kind.isPlain() && kind.Version == target.Version
}

func (m *mirror) get(kind Kind, target Target, _ labels.Selector) ([]byte, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.encode(m.store.Get(object.NewKey(kind.GroupKind(), target.Namespace, target.Name)), kind)
}

func (m *mirror) list(kind Kind, target Target, selector labels.Selector) ([]byte, error) {
	// The API server keeps ConfigMaps of its own, which the mirror leaves out.
	builtIn := kind.Schema == nil
	wrongScope := !kind.Namespaced && target.Namespace != ""
	if builtIn || wrongScope {
		return nil, nil
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	found := slices.DeleteFunc(m.store.List(kind.GroupKind()), func(o *unstructured.Unstructured) bool {
		return target.Namespace != "" && o.GetNamespace() != target.Namespace || !selector.Matches(labels.Set(o.GetLabels()))
	})
	// That is the order of their keys in etcd.
	slices.SortFunc(found, func(a, b *unstructured.Unstructured) int {
		return cmp.Compare(a.GetNamespace()+"/"+a.GetName(), b.GetNamespace()+"/"+b.GetName())
	})
	items := make([][]byte, len(found))
	for n, o := range found {
		var err error
		if items[n], err = m.encode(o, kind); items[n] == nil {
			return nil, err
		}
	}
	return fmt.Appendf(nil, `{"apiVersion":"%s","items":[%s],"kind":"%sList","metadata":{"continue":"","resourceVersion":"%d"}}`,
		kind.GroupVersion(), bytes.Join(items, []byte(",")), kind.Kind, m.version()), nil
}

// encode returns nil unless there is an object, in the kind's version.
func (m *mirror) encode(o *unstructured.Unstructured, kind Kind) (text []byte, err error) {
	if o == nil || o.GroupVersionKind() != kind.GroupVersionKind {
		return nil, nil
	}
	if m.encoded[o] == nil {
		m.encoded[o], err = json.Marshal(o.Object)
	}
	return m.encoded[o], err
}
