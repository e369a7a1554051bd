package seatrial

import (
	"context"
	"errors"
	"fmt"

	"github.com/cucumber/godog"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// godogSteps serve testdata/godog.feature.
func godogSteps(sc *godog.ScenarioContext) {
	failFor := func(scenario *godog.Scenario, when string) error {
		if scenario.Name == "A hook fails "+when {
			return errors.New("the hook " + when)
		}
		return nil
	}
	sc.Before(func(ctx context.Context, scenario *godog.Scenario) (context.Context, error) {
		return ctx, failFor(scenario, "before")
	})
	sc.After(func(ctx context.Context, scenario *godog.Scenario, _ error) (context.Context, error) {
		return ctx, failFor(scenario, "after")
	})
	sc.Step(`^a note "(\w+)" says:$`, func(ctx context.Context, name string, text *godog.DocString) error {
		return World(ctx).Client().Create(ctx, &corev1.ConfigMap{
			ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: name}, Data: map[string]string{"text": text.Content},
		})
	})
	sc.Step(`^(\w+) is in the corner of:$`, func(word string, table *godog.Table) error {
		if corner := table.Rows[1].Cells[1].Value; corner != word {
			return fmt.Errorf("the corner has %s", corner)
		}
		return nil
	})
	sc.Step(`^it fails$`, func() error { return errors.New("it went wrong") })
	sc.Step(`^it is pending$`, func() error { return godog.ErrPending })
	sc.Step(`^it skips$`, func() error { return godog.ErrSkip })
	sc.Step(`^it panics$`, func() { panic("it panicked") })
	// The vocabulary's own step wins.
	sc.Step(`second passes`, func() error { return errors.New("the vocabulary lost") })
}
