package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"time"
)

const (
	caught = "caught"
	missed = "missed"
	// pairTrials bounds an exploration at depth 2. The pairs that need it come first.
	pairTrials = "60"
)

// trial builds and runs one mutant in a scratch folder.
type trial struct {
	mutant
	folder string
}

type verdict struct{ features, exploration string }

func (v verdict) shortfall(m mutant) error {
	switch {
	case v.features == missed:
		return errors.New("no feature catches it")
	case v.exploration == missed && m.topic != other:
		return errors.New("exploration does not catch it")
	}
	return nil
}

func (t trial) named(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", t.name, err)
}

func (t trial) build(ctx context.Context, arguments ...string) error {
	overlay, err := t.overlay(t.folder)
	if err != nil {
		return err
	}
	if out, err := exec.CommandContext(ctx, "go", slices.Concat([]string{"build", "-overlay", overlay}, arguments)...).CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, out)
	}
	return nil
}

var trialCount = regexp.MustCompile(`(?m)^(\d+) trials, (\d+) failures$`)

func (t trial) judge(ctx context.Context) (v verdict, err error) {
	if err := t.buildCommand(ctx); err != nil {
		return v, err
	}
	// The lives are for exploration, so they do not count as features here.
	if v.features, _, err = t.seatrial(ctx, ".", "run", "--fail-fast", "--tags", "not @life", t.likely, "features", "scenarios/incidents"); err != nil {
		return v, err
	}
	arguments := []string{"explore", "--fail-fast", "--out", t.folder, filepath.Join("features/lives", t.life.file), "--name", t.life.name}
	if t.pair {
		arguments = append(arguments, "--depth", "2", "--trials", pairTrials)
	}
	var out string
	if v.exploration, out, err = t.seatrial(ctx, ".", arguments...); err != nil || v.exploration == missed {
		return v, err
	}
	switch counts := trialCount.FindStringSubmatch(out); {
	case counts == nil:
		return v, fmt.Errorf("the exploration gave no count:\n%s", out)
	case counts[2] == "0":
		v.exploration += " with no fault"
	case t.pair:
		v.exploration += " within " + counts[1] + " trials at depth 2"
	default:
		v.exploration += " within " + counts[1] + " trials"
	}
	return v, nil
}

var firstFinding = regexp.MustCompile(`(?m)^FAIL 1\. (.*)$`)

// hunt says what a hunt in the mutant's family finds first. It runs in the scratch folder, where there are no features.
func (t trial) hunt(ctx context.Context, budget time.Duration) (result string, _ error) {
	if t.beyondHunt != "" {
		return "out of reach: " + t.beyondHunt, nil
	}
	if err := t.buildCommand(ctx); err != nil {
		return "", err
	}
	began := time.Now()
	result, out, err := t.seatrial(ctx, t.folder, "hunt", "--family", t.family(), "--fail-fast", "--budget", budget.String())
	if result == missed {
		return result, errors.New("the hunt does not catch it")
	}
	if finding := firstFinding.FindStringSubmatch(out); finding != nil {
		result = fmt.Sprintf("%s in %v: %s", result, time.Since(began).Round(time.Second), finding[1])
	}
	return result, err
}

func (t trial) buildCommand(ctx context.Context) error {
	return t.build(ctx, "-ldflags=-s -w", "-o", t.binary(), "./cmd/seatrial")
}

func (t trial) binary() string { return filepath.Join(t.folder, "seatrial") }

// seatrial runs the mutant's binary in a folder. Only a failed scenario counts as a catch.
func (t trial) seatrial(ctx context.Context, dir string, arguments ...string) (result, out string, _ error) {
	command := exec.CommandContext(ctx, t.binary(), arguments...)
	command.Dir = dir
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	text, err := command.CombinedOutput()
	switch command.ProcessState.ExitCode() {
	case 0:
		return missed, string(text), nil
	case 1:
		return caught, string(text), nil
	}
	return "", "", fmt.Errorf("seatrial %s: %w\n%s", arguments[0], err, text)
}
