package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/seatrial/seatrial/internal/kube/controlplane"
)

func setupCommand() *cobra.Command {
	var printKey bool
	command := &cobra.Command{
		Use:   "setup",
		Short: "Fetch or build the control plane now",
		Long: `Fetch or build kube-apiserver and etcd now, and print the folder that holds them.
Other commands do this when they need to; this one is for filling a CI cache.`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if printKey {
				fmt.Println(controlplane.CacheKey())
				return nil
			}
			ctx, stop := interruptible(command)
			defer stop()
			binaries, err := controlplane.Ensure(ctx, os.Stderr)
			if err == nil {
				fmt.Println(filepath.Dir(binaries.APIServer))
			}
			return err
		},
	}
	command.Flags().BoolVar(&printKey, "print-cache-key", false, "print a key that changes whenever other binaries are needed, and do nothing else")
	return command
}
