// Package scenarios embeds the scenarios that retell incidents seen in public providers.
package scenarios

import "embed"

// Incidents holds the folder "incidents".
//
//go:embed incidents
var Incidents embed.FS
