package manager

import (
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/tools/record"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
	"sigs.k8s.io/controller-runtime/pkg/recorder"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/trace"
)

// GetEventRecorder returns a recorder that writes to the trace at once. The
// real one sends from a goroutine, and drops bursts.
func (m *Manager) GetEventRecorder(string) recorder.EventRecorder { return eventsRecorder{m} }

// GetEventRecorderFor is GetEventRecorder for the older core Events API.
func (m *Manager) GetEventRecorderFor(string) record.EventRecorder { return coreRecorder{m} }

func (m *Manager) emit(group string, regarding runtime.Object, event trace.KubernetesEvent) {
	m.options.Require("create", schema.GroupResource{Group: group, Resource: "events"})
	kind, errKind := apiutil.GVKForObject(regarding, m.options.Scheme)
	about, errAbout := meta.Accessor(regarding)
	if errKind != nil || errAbout != nil {
		m.record(&trace.Entry{Type: trace.Log, Text: fmt.Sprintf("cannot record an Event about a %T", regarding), Failed: true})
		return
	}
	m.record(&trace.Entry{Type: trace.Event, Object: object.NewKey(kind.GroupKind(), about.GetNamespace(), about.GetName()), Event: &event})
}

type eventsRecorder struct{ manager *Manager }

func (r eventsRecorder) Eventf(regarding, _ runtime.Object, eventType, reason, _, note string, args ...any) {
	r.manager.emit("events.k8s.io", regarding, trace.KubernetesEvent{Type: eventType, Reason: reason, Message: fmt.Sprintf(note, args...)})
}

func (r eventsRecorder) AnnotatedEventf(regarding, related runtime.Object, _ map[string]string, eventType, reason, action, note string, args ...any) {
	r.Eventf(regarding, related, eventType, reason, action, note, args...)
}

type coreRecorder struct{ manager *Manager }

func (r coreRecorder) Event(regarding runtime.Object, eventType, reason, message string) {
	r.manager.emit("", regarding, trace.KubernetesEvent{Type: eventType, Reason: reason, Message: message})
}

func (r coreRecorder) Eventf(regarding runtime.Object, eventType, reason, format string, args ...any) {
	r.Event(regarding, eventType, reason, fmt.Sprintf(format, args...))
}

func (r coreRecorder) AnnotatedEventf(regarding runtime.Object, _ map[string]string, eventType, reason, format string, args ...any) {
	r.Eventf(regarding, eventType, reason, format, args...)
}
