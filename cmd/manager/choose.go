package main

import (
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	ctrl "sigs.k8s.io/controller-runtime"
)

// choose returns the families to run, and logs them. One that was asked for must be able to run.
func (s *settings) choose(installed meta.RESTMapper) (chosen []family, _ error) {
	candidates := s.controllers
	if candidates == nil {
		candidates = families
	}
	for _, f := range candidates {
		obstacle := requireKinds(installed, f.kinds...)
		if obstacle != nil && !errors.As(obstacle, new(notInstalled)) {
			// An API server that does not answer must not pass for one without the CRDs.
			return nil, obstacle
		}
		if obstacle == nil {
			obstacle = f.ruledOut(s)
		}
		switch {
		case obstacle == nil:
			chosen = append(chosen, f)
		case s.controllers != nil:
			return nil, fmt.Errorf("cannot run %s: %w", f.name, obstacle)
		default:
			ctrl.Log.Info("Leaving out a family of controllers", "family", f.name, "because", obstacle.Error())
		}
	}
	if len(chosen) == 0 {
		return nil, errors.New("no family of controllers can run here: install the CRDs of one, as the log says")
	}
	ctrl.Log.Info("Running controllers", "families", familyNames(chosen, ","))
	return chosen, nil
}

func (f family) ruledOut(s *settings) error {
	if f.obstacle == nil {
		return nil
	}
	return f.obstacle(s)
}

type notInstalled string

func (kind notInstalled) Error() string { return "the kind " + string(kind) + " is not installed" }

func requireKinds(installed meta.RESTMapper, kinds ...string) error {
	for _, kind := range kinds {
		if _, err := installed.RESTMapping(schema.ParseGroupKind(kind)); meta.IsNoMatchError(err) {
			return notInstalled(kind)
		} else if err != nil {
			return fmt.Errorf("looking for the kind %s: %w", kind, err)
		}
	}
	return nil
}
