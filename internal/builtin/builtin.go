// Package builtin joins the embedded features and incidents into the suite that --builtin runs.
package builtin

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/seatrial/seatrial/features"
	"github.com/seatrial/seatrial/scenarios"
)

// FS has a folder for each controller family, and the folder "incidents".
var FS fs.FS = suite{}

type suite struct{}

func holder(name string) fs.FS {
	if top, _, _ := strings.Cut(name, "/"); top == "incidents" {
		return scenarios.Incidents
	}
	return features.FS
}

func (suite) Open(name string) (fs.File, error) { return holder(name).Open(name) }

func (suite) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(holder(name), name)
	if name != "." || err != nil {
		return entries, err
	}
	more, err := scenarios.Incidents.ReadDir(name)
	entries = append(entries, more...)
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, err
}
