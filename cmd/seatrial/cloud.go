package main

import (
	"fmt"
	"net"
	"os"

	"github.com/spf13/cobra"

	"github.com/seatrial/seatrial/internal/cli/standalone"
	"github.com/seatrial/seatrial/internal/kits"
	"github.com/seatrial/seatrial/internal/runner"
)

func cloudCommand() *cobra.Command {
	var address string
	command := &cobra.Command{
		Use:   "cloud",
		Short: "Serve the fake clouds alone, in real time",
		Long: `Serve the fake clouds on one address, in real time, until interrupted. Standard output
gets the variables that point the vendors' SDKs at them, as shell commands. Faults,
the inventory and the call log are below /seatrial/ on the same address.`,
		Example: `  seatrial cloud --listen 127.0.0.1:8080 > cloud.env`,
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if _, err := net.ResolveTCPAddr("tcp", address); err != nil || address == "" {
				return &runner.InputError{Err: fmt.Errorf("--listen %q: write HOST:PORT, such as 127.0.0.1:8080", address)}
			}
			listener, err := net.Listen("tcp", address)
			if err != nil {
				return err
			}
			ctx, stop := interruptible(command)
			defer stop()
			return standalone.Serve(ctx, listener, kits.Subject().Clouds, os.Stdout, os.Stderr)
		},
	}
	command.Flags().StringVar(&address, "listen", "127.0.0.1:0", "the `HOST:PORT` to serve on; port 0 takes a free one")
	return command
}
