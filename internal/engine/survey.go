package engine

import (
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/seatrial/seatrial/internal/endstate"
	"github.com/seatrial/seatrial/internal/runner"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/objectref"
)

func survey(s *script.Scene) *runner.Survey {
	survey := &runner.Survey{State: [][]string{endstate.Header}, Watched: map[string][]schema.GroupKind{}, Retains: endstate.Retains(s.World), Stopped: !s.World.Operator.Running()}
	for _, api := range s.World.APIServers.All() {
		survey.Watched[api.Site] = api.View.Watched()
	}
	for _, d := range endstate.Describe(s.World) {
		survey.State = append(survey.State, []string{d.Subject, strings.Join(d.Facts, endstate.FactSeparator)})
	}
	for _, kind := range s.API.Server.Kinds.All() {
		if meant, err := objectref.FindKind(s, kind.Kind); err != nil || meant.Group != kind.Group {
			survey.Ambiguous = append(survey.Ambiguous, kind.GroupKind())
		}
	}
	return survey
}
