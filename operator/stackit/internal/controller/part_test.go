package controller

import (
	"context"
	"slices"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/seatrial/seatrial/operator/internal/cloud"
	infrav1 "github.com/seatrial/seatrial/operator/stackit/api/v1alpha1"
	"github.com/seatrial/seatrial/operator/stackit/internal/project"
)

type stillPass struct{}

func (stillPass) Now() time.Time                 { return time.Unix(10000, 0) }
func (p stillPass) ReadAt() time.Time            { return p.Now() }
func (stillPass) Retrying() bool                 { return false }
func (stillPass) Save(context.Context) error     { return nil }
func (stillPass) SaveMain(context.Context) error { return nil }

// listedPart is a part whose reads show only listed. It was asked for that long ago; zero means never.
func listedPart(id string, ago time.Duration, listed []project.Resource, deleted *[]string) part[project.Resource] {
	var entries []infrav1.PendingCreate
	if ago > 0 {
		entries = append(entries, infrav1.PendingCreate{Resource: "thing", Time: metav1.NewTime(stillPass{}.Now().Add(-ago))})
	}
	return part[project.Resource]{
		name: "thing", id: &id, pending: pendingCreates{Object: &metav1.ObjectMeta{}, Entries: &entries, Pass: stillPass{}},
		list: func(context.Context) ([]project.Resource, error) { return slices.Clone(listed), nil },
		get: func(context.Context, string) (project.Resource, error) {
			return project.Resource{}, &cloud.Error{Class: cloud.NotFound}
		},
		delete: func(_ context.Context, id string) error {
			*deleted = append(*deleted, id)
			return nil
		},
	}
}

func TestPartWhenReadsLagOrShowTwins(t *testing.T) {
	older, newer := project.Resource{ID: "z", Created: time.Unix(1, 0)}, project.Resource{ID: "a", Created: time.Unix(2, 0)}
	for name, tc := range map[string]struct {
		recorded string
		ago      time.Duration
		listed   []project.Resource

		state           presence
		id              string
		pruned, removed []string
		gone            bool
	}{
		"nothing":                  {state: absent, gone: true},
		"just made":                {recorded: "a", ago: time.Second, state: unseen, id: "a", removed: []string{"a"}},
		"made long ago, now gone":  {recorded: "a", ago: readLag, state: absent, gone: true},
		"reply lost, not listed":   {ago: time.Second, state: unseen},
		"reply lost long ago":      {ago: readLag, state: absent, gone: true},
		"only the twin shows":      {recorded: "a", ago: time.Second, listed: []project.Resource{older}, state: unseen, id: "a", removed: []string{"a", "z"}},
		"twins, none recorded":     {listed: []project.Resource{newer, older}, state: present, id: "z", pruned: []string{"a"}, removed: []string{"a", "z"}},
		"twins, the newer on file": {recorded: "a", listed: []project.Resource{newer, older}, state: present, id: "a", pruned: []string{"z"}, removed: []string{"a", "z"}},
		"a dying predecessor":      {listed: []project.Resource{{ID: "d", Dying: true}}, state: dying},
	} {
		t.Run(name, func(t *testing.T) {
			var pruned, removed []string
			p := listedPart(tc.recorded, tc.ago, tc.listed, &pruned)
			if _, state, err := p.find(t.Context()); err != nil || state != tc.state || *p.id != tc.id || !slices.Equal(pruned, tc.pruned) {
				t.Errorf("find: state %d, ID %q, deleted %v, error %v", state, *p.id, pruned, err)
			}
			gone := listedPart(tc.recorded, tc.ago, tc.listed, &removed).remove(t.Context(), "Waiting", "Failed").OK()
			if gone != tc.gone || !slices.Equal(removed, tc.removed) {
				t.Errorf("remove: gone %v, deleted %v", gone, removed)
			}
		})
	}
}
