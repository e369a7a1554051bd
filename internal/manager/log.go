package manager

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/go-logr/logr"
	"github.com/go-logr/logr/funcr"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/seatrial/seatrial/internal/trace"
)

// implied are the values that the trace already shows, or that differ on every run, as the layout of a diff may.
var implied = []string{"controller", "controllerGroup", "controllerKind", "reconcileID", "namespace", "name", "diff"}

// sink turns log lines into trace entries.
type sink struct {
	manager *Manager
	// lifecycle marks a controller's log about itself, which is not recorded.
	lifecycle bool
	kind      schema.GroupKind
	values    []any
}

func (s *sink) Init(logr.RuntimeInfo)        {}
func (s *sink) WithName(string) logr.LogSink { return s }

func (s *sink) Enabled(level int) bool { return level <= max(s.manager.options.Verbosity, 0) }

func (s *sink) WithValues(pairs ...any) logr.LogSink {
	derived := *s
	derived.values = slices.Clip(s.values)
	for pair := range slices.Chunk(pairs, 2) {
		key, _ := pair[0].(string)
		text, _ := pair[len(pair)-1].(string)
		switch key {
		case "controllerGroup":
			derived.kind.Group = text
		case "controllerKind":
			derived.kind.Kind = text
		}
		if !slices.Contains(implied, key) && key != derived.kind.Kind {
			derived.values = append(derived.values, pair...)
		}
	}
	return &derived
}

func (s *sink) Info(_ int, message string, pairs ...any) {
	if s.lifecycle {
		s.noteWatch(pairs)
	} else if s.manager.current.Load() != nil {
		// Outside a turn only predicates and map functions log, in no fixed order.
		s.manager.record(&trace.Entry{Type: trace.Log, Text: message + s.format(pairs)})
	}
}

func (s *sink) Error(err error, message string, pairs ...any) {
	// The controller's own line about a returned error would repeat the result entry.
	if !s.lifecycle && message != "Reconciler error" {
		s.manager.record(&trace.Entry{Type: trace.Log, Text: fmt.Sprintf("%s: %v%s", message, err, s.format(pairs)), Failed: true})
	}
}

// noteWatch catches a watch that a reconcile begins. Such a watch adds its
// handler from a goroutine, and its log line is the only sign of it.
func (s *sink) noteWatch(pairs []any) {
	for _, value := range pairs {
		if watch, ok := value.(source.SyncingSource); ok {
			s.manager.mu.Lock()
			s.manager.lateWatches = append(s.manager.lateWatches, watch)
			s.manager.mu.Unlock()
		}
	}
}

func (s *sink) format(pairs []any) string {
	formatter := funcr.NewFormatter(funcr.Options{LogInfoLevel: new("")})
	pairs = slices.Concat(s.values, pairs)
	for n := range pairs {
		// Cluster API's diffs cut UIDs into pieces, which no mask can find.
		if pairs[n] = inKeyOrder(pairs[n]); n%2 == 1 && pairs[n-1] == "diff" && s.manager.options.Actor == trace.ClusterAPI {
			pairs[n] = "left out"
		}
	}
	_, text := formatter.FormatInfo(0, "", pairs)
	return strings.TrimPrefix(text, `"msg"=""`)
}

// inKeyOrder keeps the formatter from going through a map in an order of its own.
func inKeyOrder(value any) any {
	entries := reflect.ValueOf(value)
	if entries.Kind() != reflect.Map || entries.Type().Key().Kind() != reflect.String || entries.NumMethod() > 0 {
		return value
	}
	keys := entries.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
	var ordered funcr.PseudoStruct
	for _, key := range keys {
		ordered = append(ordered, key.String(), inKeyOrder(entries.MapIndex(key).Interface()))
	}
	return ordered
}
