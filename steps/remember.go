package steps

import (
	"fmt"
	"regexp"

	"github.com/seatrial/seatrial/internal/script/expression"
)

var variableName = regexp.MustCompile(`^[\w.-]+$`)

func rememberSteps() []step {
	return []step{{
		wording: `I remember "CEL" of <object> as "KEY"`,
		help:    "${KEY} then stands for the value, in later steps and doc strings.",
		example: `I remember "self.spec.controlPlaneEndpoint.host" of Cluster "demo" as "host"`,
		act: func(a *args) action {
			target := a.object()
			run := remember(a, expression.Object, func(s *scene) (expression.Subject, error) {
				o, err := s.fetch(target)
				if err != nil {
					return expression.Subject{}, err
				}
				return expression.Subject{Self: o.Object}, nil
			})
			return a.reading(a.celUsage(expression.Check), run)
		},
	}, {
		wording: `I remember "CEL" of the <resource>[ "NAME"] in the[ <cloud>] cloud as "KEY"`,
		help:    "The same for a cloud resource, as the vendor's JSON. Without a name there must be exactly one.",
		example: `I remember "self.id" of the server "demo-bastion" in the cloud as "server"`,
		act: func(a *args) action {
			which := a.resources()
			run := remember(a, expression.Resource, func(s *scene) (expression.Subject, error) {
				resource, err := s.theOnly(which)
				if err != nil {
					return expression.Subject{}, err
				}
				return s.subjectOf(resource)
			})
			return a.aboutResources(which, a.celUsage(expression.Check), run)
		},
	}}
}

func remember(a *args, scope expression.Scope, find func(*scene) (expression.Subject, error)) action {
	key, source := a.text("KEY"), a.text("CEL")
	if !variableName.MatchString(key) {
		a.refuse(fmt.Errorf("%q cannot be a key: use letters, digits, dots, hyphens and underscores", key))
	}
	a.remembered[key] = true
	reading, err := expression.Compile(source, scope)
	a.refuse(err)
	return func(s *scene) error {
		subject, err := find(s)
		if err != nil {
			return err
		}
		if s.memory[key], err = reading.Value(subject); err != nil {
			return notYet(fmt.Errorf("%s has no value: %w", source, err))
		}
		return nil
	}
}
