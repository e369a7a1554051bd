package gateway

import (
	"bytes"
	"fmt"
	"net/http"
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/seatrial/seatrial/internal/kube/apiserver"
	"github.com/seatrial/seatrial/internal/kube/replay"
)

// replayAnswers gives a request the answer that the API server once gave to one with the same inputs.
func (g *Gateway) replayAnswers(next Handler) Handler {
	if g.replayer == nil {
		return next
	}
	return func(r *Request) (*Reply, error) {
		target := apiserver.TargetOf(r.URL.Path)
		if r.Method != http.MethodGet && configuresAPIServer(target.Resource) {
			if err := g.suspendReplay(); err != nil {
				return nil, err
			}
		}
		if r.Method == http.MethodPost && target.Name == "" {
			target.Name = apiserver.NameIn(r.Body)
		}
		if target.Name == "" {
			return next(r)
		}
		before, canReplay := g.replayer.Snapshot(target)
		if !canReplay {
			return next(r)
		}
		question := g.questionOf(r, before)
		if reply, err := g.recall(question, before); reply != nil || err != nil {
			return reply, err
		}
		reply, err := next(r)
		if err == nil {
			g.remember(question, before, reply)
		}
		return reply, err
	}
}

// configuresAPIServer reports whether authorization or admission reads a resource, for requests about others.
// Namespaces are left out, since a snapshot has those.
func configuresAPIServer(resource schema.GroupResource) bool {
	groups := []string{admissionv1.GroupName, rbacv1.GroupName, apiextensionsv1.GroupName, "apiregistration.k8s.io"}
	return slices.Contains(groups, resource.Group) || resource == schema.GroupResource{Resource: "resourcequotas"}
}

func (g *Gateway) suspendReplay() error {
	if g.replayer == nil {
		return nil
	}
	return g.replayer.Suspend(g.ctx)
}

func (g *Gateway) questionOf(r *Request, before apiserver.Snapshot) *replay.Question {
	var context bytes.Buffer
	fmt.Fprintln(&context, g.Site, r.User.Name(), r.Method, r.URL.RequestURI(), string(before.Namespace))
	_ = r.Header.Write(&context) // A buffer takes everything.
	if bytes.Contains(r.Body, []byte(`"stringData"`)) {
		// The API server encodes a Secret's stringData, after which no opaque value in it could be found again.
		context.Write(r.Body)
	}
	return replay.NewQuestion(replay.Inputs{Context: context.Bytes(), Stored: before.Object, Body: r.Body, WallTime: before.WallTime})
}

// recall returns nil if the API server has to be asked.
func (g *Gateway) recall(question *replay.Question, before apiserver.Snapshot) (*Reply, error) {
	answer, known := g.options.Memory.Recall(question, g.replayer.NewVersion)
	if !known {
		return nil, nil
	}
	if stored, err := g.replayer.Store(before, answer); !stored {
		return nil, err
	}
	g.replayed.Add(1)
	return &Reply{Status: answer.Status, Header: answer.Header, Body: answer.Body}, nil
}

// remember keeps a success, or one of the two refusals that are common and that come from the stored object alone.
func (g *Gateway) remember(question *replay.Question, before apiserver.Snapshot, reply *Reply) {
	isLasting := reply.Status < http.StatusMultipleChoices || reply.Status == http.StatusNotFound || reply.Status == http.StatusConflict
	answer, isAlone := g.replayer.StoredSince(before)
	if !isLasting || !isAlone || g.replayer.Spoiled() {
		return
	}
	answer.Status, answer.Body = reply.Status, reply.Body
	answer.Header = http.Header{"Content-Type": reply.Header["Content-Type"], "Warning": reply.Header["Warning"]}
	g.options.Memory.Remember(question, answer)
}

// Replayed counts the requests that were answered from memory.
func (g *Gateway) Replayed() int64 { return g.replayed.Load() }

// SpoiledByReplay reports whether the scenario has done what replay cannot follow, so that it must be run without.
func (g *Gateway) SpoiledByReplay() bool { return g.replayer != nil && g.replayer.Spoiled() }
