package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/seatrial/seatrial/internal/overlay"
)

func buildCommand() *cobra.Command {
	options := overlay.Options{Dir: ".", Progress: os.Stderr}
	command := &cobra.Command{
		Use:   "build PACKAGE -o FILE",
		Short: "Build a manager to run in virtual time",
		Long: `Build a main package of the module in this folder, with that module's own dependencies and Go version.
Nothing in the module or in Go's installation is changed. Give the program as "command:" in a profile.
It has no clock, network or randomness of its own, so only Seatrial can run it.`,
		Example: `  seatrial build ./cmd -o bin/manager-seatrial`,
		Args: func(_ *cobra.Command, packages []string) error {
			if len(packages) != 1 || options.Output == "" {
				return errors.New("name one main package and the program to write, as in: seatrial build ./cmd -o bin/manager-seatrial")
			}
			return nil
		},
		RunE: func(command *cobra.Command, packages []string) error {
			options.Package = packages[0]
			_, err := build(command, options)
			return err
		},
	}
	command.Flags().StringVarP(&options.Output, "output", "o", "", "write the program to `FILE`")
	command.Flags().BoolVar(&options.Cover, "cover", false, "count the statements that it runs, for --cover on run, hunt, explore and conform")
	return command
}

// build takes any failure but an interrupt for a mistake in the input, which is the provider's source and its Go.
func build(command *cobra.Command, options overlay.Options) (string, error) {
	ctx, stop := interruptible(command)
	defer stop()
	program, err := overlay.Build(ctx, options)
	switch {
	case ctx.Err() != nil:
		return "", errors.New("interrupted")
	case err != nil:
		return "", inputError(err)
	}
	return program, nil
}
