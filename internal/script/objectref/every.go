package objectref

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/script"
)

// AllowEvery lets the <object> of an assertion be `every KIND labelled "LABEL"`, and makes an action refuse that.
func AllowEvery(step script.Definition) script.Definition {
	act, assert := step.Act, step.Assert
	if act != nil {
		step.Act = func(a *script.Args) script.Action {
			RefuseEvery(a)
			return act(a)
		}
		return step
	}
	step.Assert = func(a *script.Args) script.Check {
		if a.Chose("every") {
			return forEvery(a, assert)
		}
		return assert(a)
	}
	return step
}

// RefuseEvery refuses "every" in a step that is about one object.
func RefuseEvery(a *script.Args) {
	if a.Chose("every") {
		a.Refuse(errors.New(`only a built-in assertion can be about "every" object: name one, or write "the oldest" or "the newest"`))
	}
}

// forEvery reads the assertion anew for each object, because a check may remember things about the one that it is about.
func forEvery(a *script.Args, assert func(*script.Args) script.Check) script.Check {
	group := &Reference{Kind: a.Value("KIND"), Labels: readLabels(a)}
	group.Kind = cmp.Or(group.Referrer(), group.Kind)
	claimsAbsence := a.Chose("is gone") || a.Chose("does not exist")
	unread := *a
	// This reading finds the mistakes, which are the same for any object.
	a.Each = &object.Key{}
	assert(a)

	checks := map[object.Key]script.Check{}
	return func(s *script.Scene) error {
		keys, err := members(s, group, claimsAbsence)
		if err != nil {
			return err
		}
		for _, key := range keys {
			if checks[key] == nil {
				one := unread
				one.Each = &key
				check := assert(&one)
				if one.Mistake != nil {
					return script.AsMistake(one.Mistake)
				}
				checks[key] = check
			}
			if err := checks[key](s); err != nil {
				return fmt.Errorf("it does not hold for %s\n%w", key, err)
			}
		}
		return nil
	}
}

// members returns the objects that have a reference's labels, and with alsoGone those that had them when they went.
// It is an error if there are none, since anything holds for each of no objects.
func members(s *script.Scene, group *Reference, alsoGone bool) ([]object.Key, error) {
	kind, err := FindKind(s, group.Kind)
	if err != nil {
		return nil, err
	}
	candidates := s.List(kind.GroupKind())
	if alsoGone {
		candidates = append(candidates, lastStatesOfGone(s, kind.GroupKind())...)
	}
	var keys []object.Key
	for _, o := range labelled(candidates, group.Labels) {
		if key := object.KeyOf(o); !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	if len(keys) == 0 {
		return nil, script.MaybeTypo(NoMatch{group}, func() string { return NearLabel(s, kind.GroupKind(), group.Labels) })
	}
	return keys, nil
}

func lastStatesOfGone(s *script.Scene, kind schema.GroupKind) (last []*unstructured.Unstructured) {
	for _, key := range EverStored(s, kind) {
		if s.Get(key) == nil && s.Last(key) != nil {
			last = append(last, s.Last(key))
		}
	}
	return last
}
