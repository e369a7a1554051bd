package objectsteps

import (
	"errors"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/fieldcheck"
	"github.com/seatrial/seatrial/internal/script/objectref"
	"github.com/seatrial/seatrial/internal/script/refusaltext"
)

// SpecChanges returns the steps that compare a change of a spec with having had it from the start.
func SpecChanges() []script.Definition {
	return []script.Definition{{
		Wording: `<object> will be created with:`,
		Help:    "A JSON merge patch for an object that a later step creates, such as one in a template. The scenario fails if no step does.",
		Example: script.WithDoc(`ConfigMap "settings" will be created with:`, "data: {colour: green}"),
		Act:     amendObject,
	}, {
		Wording: `I try to patch <object> with:`,
		Help:    "As `I patch`, but the scenario goes on if the API server refuses the change.",
		Example: script.WithDoc(`I try to patch ConfigMap "settings" with:`, "data: {colour: green}"),
		Act: func(a *script.Args) script.Action {
			patch := patchObject(a)
			return fieldcheck.Writing(a, fieldcheck.DocumentUsage(a), func(s *script.Scene) error { return unlessRefusal(patch(s)) })
		},
	}, {
		Wording: `unless the patch is refused or reported[,] <assertion>`,
		Help: "The assertion must hold, unless the API server refused the last patch, or a webhook or the operator undid it, or the operator " +
			"has since emitted a new Warning, or has left a condition or a failureMessage other than it was. Then the step only gets a warning.",
		Example: `unless the patch is refused or reported, the cloud has 1 server`,
		Assert: func(a *script.Args) script.Check {
			holds := a.Assertion()
			excuse, since := "", newAftermath()
			warn := script.OnFirstUse(func(s *script.Scene) {
				s.WarnAtEnd(func() string { return "the claim was not tested, since " + excuse })
			})
			return func(s *script.Scene) error {
				since.catchUp(s.World.Trace)
				if since.patch == nil {
					return script.AsMistake(errors.New("no step has patched anything yet"))
				}
				unmet := holds(s)
				if unmet == nil || script.IsMistake(unmet) {
					return unmet
				}
				if excuse = since.answer(s); excuse == "" {
					return unmet
				}
				warn(s)
				return nil
			}
		},
	}}
}

func amendObject(a *script.Args) script.Action {
	which, patch := objectref.Read(a), a.Document()
	return func(s *script.Scene) error {
		key, err := objectref.Resolve(s, which)
		if err != nil {
			return err
		}
		s.Amendments[key] = patch
		s.FailUnlessApplied(func() bool { return s.Amendments[key] == nil }, "no later step created "+key.String())
		return nil
	}
}

// unlessRefusal returns an error, unless it is the API server's verdict on a document that it could read.
func unlessRefusal(err error) error {
	if refusal, refused := errors.AsType[*apierrors.StatusError](err); refused {
		if _, malformed := refusaltext.Malformed(refusal.Error()); !malformed {
			return nil
		}
	}
	return err
}
