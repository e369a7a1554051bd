package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/seatrial/seatrial/internal/capture"
	"github.com/seatrial/seatrial/internal/kits"
)

func captureCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "capture FILE...",
		Short: "Turn a kubectl dump into a scenario",
		Long: fmt.Sprintf(`Write a scenario that rebuilds dumped objects and the cloud resources that their IDs
imply, and asserts their conditions. It goes to standard output. Of the dump's text it
keeps only what controllers need, such as names, IDs and addresses. What was skipped,
dropped or changed is listed on standard error.

A FILE holds the output of kubectl get -o yaml or -o json, or is a folder of such files,
as from clusterctl move --to-directory. With none, or with -, standard input is read.
The limit is %d MiB in all.`, capture.MaxBytes>>20),
		Example: `  kubectl get cluster-api,secrets -n prod -o yaml | seatrial capture > incident.feature`,
		Args: func(_ *cobra.Command, paths []string) error {
			if len(paths) == 0 && term.IsTerminal(int(os.Stdin.Fd())) {
				return errors.New("name a dump, or pipe one in")
			}
			return nil
		},
		RunE: func(_ *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				paths = []string{"-"}
			}
			files, err := capture.Read(paths, os.Stdin)
			if err != nil {
				return inputError(err)
			}
			capturer, err := capture.New(kits.Subject(), kits.Inferrers(), kits.AllowList())
			if err != nil {
				return err
			}
			text, notes, err := capturer.Scenario(files)
			for _, note := range notes {
				fmt.Fprintln(os.Stderr, note)
			}
			if err != nil {
				return inputError(err)
			}
			_, err = os.Stdout.WriteString(text)
			return err
		},
	}
}
