// Package templates embeds the clusterctl templates of our own operator.
package templates

import "embed"

// FS holds metadata.yaml, and a folder of templates for each cloud.
//
//go:embed metadata.yaml */*.yaml
var FS embed.FS
