package main

import (
	"errors"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/seatrial/seatrial/internal/builtin"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/runner"
)

const defaultFolder = "features"

// selectionFlags are the flags that say which scenarios a command is about.
type selectionFlags struct {
	builtin bool
	tags    []string
	name    string
}

func (f *selectionFlags) addTo(command *cobra.Command) {
	command.Flags().BoolVar(&f.builtin, "builtin", false, "use the suite embedded in this binary; paths are then inside it")
	addFilters(command, &f.tags, &f.name)
}

func addFilters(command *cobra.Command, tags *[]string, name *string) {
	flags := command.Flags()
	flags.StringArrayVar(tags, "tags", nil, "only scenarios whose tags satisfy `EXPRESSION`, such as '@a and not (@b or @c)'")
	flags.StringVar(name, "name", "", "only scenarios whose name contains `TEXT`, or matches it as a regular expression")
}

func (f *selectionFlags) selection(paths []string) (feature.Selection, error) {
	s := feature.Selection{Paths: paths, Tags: f.tags, Name: f.name}
	switch {
	case f.builtin:
		s.FS = builtin.FS
	case len(paths) == 0:
		s.Paths = []string{defaultFolder}
		if _, err := os.Stat(defaultFolder); errors.Is(err, fs.ErrNotExist) {
			return s, inputError(errors.New("no scenario selected: there is no ./features here; name a file or folder, or use --builtin"))
		}
	}
	return s, nil
}

func inputError(err error) error { return &runner.InputError{Err: err} }
