package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/seatrial/seatrial/internal/runner"
)

func lintCommand() *cobra.Command {
	var f selectionFlags
	var operator operatorFlags
	command := &cobra.Command{
		Use:   "lint [PATH...]",
		Short: "Check feature files without running them",
		Long: `Parse the given files and folders, or else ./features, and check every step and
its arguments. This needs no control plane.`,
		RunE: func(command *cobra.Command, paths []string) error {
			if err := operator.load(command); err != nil {
				return err
			}
			selection, err := f.selection(paths)
			if err != nil {
				return err
			}
			scenarios, err := runner.Load(operator.engine(io.Discard), selection)
			if err == nil {
				fmt.Printf("%d checked, no mistakes\n", len(scenarios))
			}
			return err
		},
	}
	f.addTo(command)
	operator.addTo(command)
	return command
}
