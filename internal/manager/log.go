package manager

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/go-logr/logr"
	"github.com/go-logr/logr/funcr"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/seatrial/seatrial/internal/trace"
)

// omittedKeys are those of values that the trace already shows, or that differ on every run, as the layout of a diff may.
var omittedKeys = slices.Concat(contextKeys, []string{"diff"})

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
		case groupKey:
			derived.kind.Group = text
		case kindKey:
			derived.kind.Kind = text
		}
		if !slices.Contains(omittedKeys, key) && key != derived.kind.Kind {
			derived.values = append(derived.values, pair...)
		}
	}
	return &derived
}

func (s *sink) Info(_ int, message string, pairs ...any) {
	if s.lifecycle {
		s.noteWatches(pairs)
	} else if s.manager.current.Load() != nil {
		// Outside a turn only predicates and map functions log, in no fixed order.
		s.manager.record(&trace.Entry{Type: trace.Log, Text: message + s.format(pairs)})
	}
}

func (s *sink) Error(err error, message string, pairs ...any) {
	// The controller's own line about a returned error would repeat the result entry.
	if !s.lifecycle && message != returnedErrorMessage {
		s.manager.record(&trace.Entry{Type: trace.Log, Text: fmt.Sprintf("%s: %v%s", message, err, s.format(pairs)), Failed: true})
	}
}

// noteWatches keeps the watches that a controller says it has begun, so that the turn can wait for them.
func (s *sink) noteWatches(pairs []any) {
	s.manager.mu.Lock()
	defer s.manager.mu.Unlock()
	s.manager.lateWatches = append(s.manager.lateWatches, watchesIn(pairs)...)
}

func (s *sink) format(pairs []any) string {
	formatter := funcr.NewFormatter(funcr.Options{LogInfoLevel: new("")})
	pairs = slices.Concat(s.values, pairs)
	for n := range pairs {
		pairs[n] = inKeyOrder(pairs[n])
		// Cluster API's diffs cut UIDs into pieces, which the trace could not mask.
		isDiff := n%2 == 1 && pairs[n-1] == "diff"
		if isDiff && s.manager.options.Actor == trace.ClusterAPI {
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
