package apiserver

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	kjson "k8s.io/apimachinery/pkg/util/json"
)

// head is the little that the harness needs of a reply. Most replies are not decoded any further.
type head struct {
	Metadata struct {
		UID                                  types.UID
		ResourceVersion                      string
		CreationTimestamp, DeletionTimestamp string
	}
}

// Restamp gives the object or list in a reply the times that the store shows. If the request
// stored something and the reply tells its revision, it returns that too, and otherwise zero.
func (s *Server) Restamp(request *http.Request, reply []byte) (_ []byte, revision int64, _ error) {
	var h head
	if err := json.Unmarshal(reply, &h); err != nil {
		return nil, 0, err
	}
	if h.Metadata.UID == "" {
		reply, err := s.restampItems(reply)
		return reply, 0, err
	}
	// A deletion can be two revisions, of which the reply has the first.
	if _, mirrored := s.mirrored(TargetOf(request.URL.Path)); mirrored && request.Method != http.MethodDelete {
		revision, _ = strconv.ParseInt(h.Metadata.ResourceVersion, 10, 64)
	}
	shown := &metav1.ObjectMeta{UID: h.Metadata.UID}
	if h.Metadata.DeletionTimestamp != "" {
		shown.DeletionTimestamp = &metav1.Time{}
	}
	s.mirror.stamps.apply(shown)
	replace := func(field, wall string, virtual *metav1.Time) {
		if wall != "" {
			reply = bytes.Replace(reply, fmt.Appendf(nil, "%q:%q", field, wall), fmt.Appendf(nil, "%q:%q", field, virtual.UTC().Format(time.RFC3339)), 1)
		}
	}
	replace("creationTimestamp", h.Metadata.CreationTimestamp, &shown.CreationTimestamp)
	replace("deletionTimestamp", h.Metadata.DeletionTimestamp, shown.DeletionTimestamp)
	return reply, revision, nil
}

func (s *Server) restampItems(reply []byte) ([]byte, error) {
	list := &unstructured.Unstructured{}
	if err := kjson.Unmarshal(reply, &list.Object); err != nil || !list.IsList() {
		return reply, err
	}
	err := list.EachListItem(func(item runtime.Object) error {
		s.mirror.stamps.apply(item.(metav1.Object))
		return nil
	})
	if err != nil {
		return nil, err
	}
	return kjson.Marshal(list.Object)
}
