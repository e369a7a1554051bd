// Package watch runs scenarios again whenever their files are saved, on control planes that stay up.
package watch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/runner"
)

// oneSave is how far apart the events of one save may be: editors empty, write and rename.
const oneSave = 50 * time.Millisecond

// Run runs the selection, and then the part of it that each save concerns, until
// the context ends. Mistakes in the files are printed, and do not end it.
func Run(ctx context.Context, engine runner.Engine, selection feature.Selection, options runner.Options, reporters func() []runner.Reporter, notices io.Writer) error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("cannot watch files: %w", err)
	}
	defer func() { _ = watcher.Close() }()
	pool := runner.NewPool(ctx, engine, options.Parallel)
	defer pool.Close()

	for saved := []string(nil); ; {
		// Folders and not files, since an editor may replace a file.
		for _, folder := range selection.Folders() {
			if err := watcher.Add(folder); err != nil {
				return &runner.InputError{Err: fmt.Errorf("cannot watch %s: %w", folder, err)}
			}
		}
		scenarios, mistakes := feature.Load(selection)
		if saved != nil {
			scenarios = slices.DeleteFunc(scenarios, func(sc feature.Scenario) bool { return !concerns(saved, sc) })
		}
		mistakes = errors.Join(mistakes, runner.Check(engine, scenarios...))
		if mistakes == nil && len(scenarios) > 0 {
			if _, err := pool.RunAll(scenarios, options, reporters()...); err != nil {
				return err
			}
			_, _ = fmt.Fprintln(notices, "Waiting for a file to be saved. Ctrl-C ends it.")
		} else if mistakes != nil && (saved == nil || len(scenarios) > 0 || slices.ContainsFunc(saved, feature.IsFeatureFile)) {
			if err := runner.Reporters(reporters()).Refuse(); err != nil {
				return err
			}
			_, _ = fmt.Fprintf(notices, "%v\nWaiting for a file to be saved. Ctrl-C ends it.\n", mistakes)
		}
		if saved, err = nextSave(ctx, watcher); err != nil {
			return err
		}
	}
}

// concerns reports whether a saved file is a scenario's own, or has the name of one that a step of it quotes.
func concerns(saved []string, sc feature.Scenario) bool {
	return slices.ContainsFunc(saved, func(path string) bool {
		name := filepath.Base(path) + `"`
		return path == filepath.Clean(sc.Path) || slices.ContainsFunc(sc.Steps, func(step feature.Step) bool {
			return strings.Contains(step.Text, `"`+name) || strings.Contains(step.Text, "/"+name)
		})
	})
}

// nextSave returns the paths of the files that were saved together.
func nextSave(ctx context.Context, watcher *fsnotify.Watcher) (saved []string, _ error) {
	var over <-chan time.Time
	for {
		select {
		case event := <-watcher.Events:
			if event.Has(fsnotify.Write) || event.Has(fsnotify.Create) {
				saved, over = append(saved, filepath.Clean(event.Name)), time.After(oneSave)
			}
		case err := <-watcher.Errors:
			// Reports written into a watched folder can overflow the queue, and concern no scenario.
			if !errors.Is(err, fsnotify.ErrEventOverflow) {
				return nil, fmt.Errorf("watching files: %w", err)
			}
		case <-over:
			return saved, nil
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}
