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
In an operator's checkout with kubebuilder's layout they are about that operator, and seatrial/ gets the
manifests of a cluster and a machine, and the beginning of a cloud model, where those are needed. Elsewhere
they are an example about Seatrial's own operator. A file that is already there is kept.`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			dir := append(args, ".")[0]
			if dir == "" {
				return inputError(errors.New("the folder's name is empty; leave it out to write here"))
			}
			if err := starter.Write(dir, ownVersion(), os.Stdout); err != nil {
				return inputError(err)
			}
			return nil
		},
	}
}
