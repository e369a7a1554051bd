package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/seatrial/seatrial/internal/manual"
)

func stepsCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "steps [WORD]",
		Short:   "Print the steps that scenarios can use, with examples",
		Example: "  seatrial steps\n  seatrial steps crash",
		RunE: func(_ *cobra.Command, words []string) error {
			word := strings.Join(words, " ")
			if manual.Describe(newEngine(io.Discard).Vocabulary, os.Stdout, word) == 0 {
				return inputError(fmt.Errorf(`no step mentions %q; "seatrial steps" prints them all`, word))
			}
			return nil
		},
	}
}
