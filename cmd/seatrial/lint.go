package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/seatrial/seatrial/harness/runner"
)

func lintCommand() *cobra.Command {
	var f selectionFlags
	command := &cobra.Command{
		Use:   "lint [PATH...]",
		Short: "Check feature files without running them",
		Long: `Parse the given files and folders, or else ./features, and check every step and
its arguments. This needs no control plane.`,
		RunE: func(_ *cobra.Command, paths []string) error {
			selection, err := f.selection(paths)
			if err != nil {
				return err
			}
			scenarios, err := runner.Load(newEngine(io.Discard), selection)
			if err == nil {
				fmt.Printf("%d checked, no mistakes\n", len(scenarios))
			}
			return err
		},
	}
	f.addTo(command)
	return command
}
