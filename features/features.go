// Package features embeds the built-in suite: the acceptance features of our own
// operator, in a folder for each controller family.
package features

import "embed"

// FS holds the feature files and the files that they name.
//
//go:embed */*
var FS embed.FS
