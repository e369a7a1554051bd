// Command apicheck compares the Go library's API with the baseline that is kept beside it.
//
// It fails on any difference. A break must be a decision, with its upgrade step in the changelog, and an
// addition that is not in the baseline could be taken away again unseen. With -write it accepts the API as it is.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"go/token"
	"go/types"
	"log"
	"os"
	"path"
	"strings"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/gcexportdata"
	"golang.org/x/tools/go/packages"
)

// library names the packages that users' programs import.
var library = []string{".", "./steps", "./harness/...", "./fakecloud/...", "./containers"}

func main() {
	write := flag.Bool("write", false, "accept the API as it is")
	flag.Parse()
	log.SetFlags(0)
	if err := run(*write); err != nil {
		log.Fatal(err)
	}
}

func run(write bool) error {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, library...)
	if err != nil {
		return err
	}
	if packages.PrintErrors(loaded) > 0 {
		return errors.New("the library does not compile")
	}
	do := compare
	if write {
		do = save
	}
	for _, p := range loaded {
		if !strings.Contains(p.PkgPath, "/internal/") {
			err = errors.Join(err, do(p.Types, path.Join("internal/apicheck/baseline", p.Name+".api")))
		}
	}
	if err != nil && !write {
		return fmt.Errorf("%w\nIf that is meant, put each break in CHANGELOG.md and run: go run ./internal/apicheck -write", err)
	}
	return err
}

// save leaves out positions, by way of an empty file set, so that the baseline holds no paths.
func save(api *types.Package, file string) error {
	var data bytes.Buffer
	if err := gcexportdata.Write(&data, token.NewFileSet(), api); err != nil {
		return err
	}
	return os.WriteFile(file, data.Bytes(), 0o644)
}

func compare(api *types.Package, file string) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	baseline, err := gcexportdata.Read(bytes.NewReader(data), token.NewFileSet(), map[string]*types.Package{}, api.Path())
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	if report := apidiff.Changes(baseline, api); len(report.Changes) > 0 {
		return fmt.Errorf("%s has changed.\n%s", api.Path(), report)
	}
	return nil
}
