// Package features embeds the built-in suite: the acceptance features of our own
// operator, in a folder for each controller family.
package features

import (
	"embed"
	"io/fs"
	"strings"

	"github.com/seatrial/seatrial/templates"
)

//go:embed */*
var own embed.FS

// FS holds the feature files and the files that they name.
var FS fs.FS = suite{}

// suite reaches our cluster templates by the path that leads to them in the repository.
type suite struct{}

func (suite) Open(name string) (fs.File, error) {
	if template, outside := strings.CutPrefix(name, "../templates/"); outside {
		return templates.FS.Open(template)
	}
	return own.Open(name)
}
