package main

import (
	"fmt"
	"net"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/seatrial/seatrial/fakecloud/model/authoring"
	"github.com/seatrial/seatrial/internal/cli/standalone"
	"github.com/seatrial/seatrial/internal/cloud"
	"github.com/seatrial/seatrial/internal/clouds/modelled"
	"github.com/seatrial/seatrial/internal/kits"
)

func cloudCommand() *cobra.Command {
	var address string
	command := &cobra.Command{
		Use:   "cloud [MODEL]",
		Short: "Serve the fake clouds alone, in real time",
		Long: `Serve the fake clouds on one address, in real time, until interrupted. Standard output
gets the variables that point the vendors' SDKs at them, as shell commands. Faults,
the inventory and the call log are below /seatrial/ on the same address.

With a MODEL, which is a file or one of ` + strings.Join(modelled.Builtin(), ", ") + `, it serves that cloud
in place of Linode and STACKIT.`,
		Example: `  seatrial cloud --listen 127.0.0.1:8080 > cloud.env
  seatrial cloud acme.yaml > cloud.env`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, models []string) error {
			if _, err := net.ResolveTCPAddr("tcp", address); err != nil || address == "" {
				return inputError(fmt.Errorf("--listen %q: write HOST:PORT, such as 127.0.0.1:8080", address))
			}
			clouds, err := cloudsToServe(models)
			if err != nil {
				return inputError(err)
			}
			listener, err := net.Listen("tcp", address)
			if err != nil {
				return err
			}
			ctx, stop := interruptible(command)
			defer stop()
			return standalone.Serve(ctx, listener, clouds, os.Stdout, os.Stderr)
		},
	}
	command.Flags().StringVar(&address, "listen", "127.0.0.1:0", "the `HOST:PORT` to serve on; port 0 takes a free one")
	command.AddCommand(cloudInitCommand())
	return command
}

func cloudsToServe(models []string) ([]cloud.Definition, error) {
	if len(models) == 0 {
		return kits.Subject().Clouds, nil
	}
	definition, err := modelled.Load(models[0])
	if err != nil {
		return nil, err
	}
	return []cloud.Definition{*definition}, nil
}

func cloudInitCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init DOCUMENT [OPERATION...]",
		Short: "Draft a cloud model from an OpenAPI document",
		Long: `Print a model for some operations of an OpenAPI 3 document. Name each by its operationId,
or as "POST /v1/servers". With none, it lists them. What a document cannot say is marked TODO.`,
		Example: `  seatrial cloud init openapi.json "POST /v1/servers" getServer deleteServer > acme.yaml`,
		Args:    cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 1 {
				return listOperations(args[0])
			}
			draft, err := authoring.Draft(args[0], args[1:])
			if err != nil {
				return inputError(err)
			}
			_, err = fmt.Print(draft)
			return err
		},
	}
}

// listOperations is an error, so that a list is never saved in place of a model.
func listOperations(document string) error {
	operations, err := authoring.Operations(document)
	if err != nil {
		return inputError(err)
	}
	return inputError(fmt.Errorf("%s\n\nName those of these operations that the operator calls", strings.Join(operations, "\n")))
}
