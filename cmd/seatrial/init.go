package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/seatrial/seatrial/internal/cli/starter"
)

func initCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init [DIR]",
		Short: "Write a starter feature, an operator profile and a CI job",
		Long: `Write features/first.feature, operator.yaml and .github/workflows/seatrial.yaml into DIR, or else here.
In a Linode or STACKIT provider with kubebuilder's layout they are about that provider, and elsewhere
about Seatrial's own. A file that is already there is kept.`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			dir := append(args, ".")[0]
			if dir == "" {
				return inputError(errors.New("the folder's name is empty; leave it out to write here"))
			}
			if err := starter.Write(dir, os.Stdout); err != nil {
				return inputError(err)
			}
			return nil
		},
	}
}
