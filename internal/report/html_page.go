package report

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"io/fs"
	"strings"
)

//go:embed page
var assets embed.FS

// page is the report without its data. Its security policy admits its own style
// and script by their hashes, and nothing else.
func page() string {
	style, script := joinAssets("page/*.css"), joinAssets("page/*.js")
	return strings.NewReplacer(
		"{{style}}", style, "{{style hash}}", policyHash(style),
		"{{script}}", script, "{{script hash}}", policyHash(script),
	).Replace(joinAssets("page/*.html"))
}

func joinAssets(pattern string) string {
	var text strings.Builder
	names, _ := fs.Glob(assets, pattern) // Embedded files cannot fail.
	for _, name := range names {
		content, _ := assets.ReadFile(name)
		text.Write(content)
	}
	// A browser hashes LF, whatever line ends the checkout gave the files.
	return strings.ReplaceAll(text.String(), "\r\n", "\n")
}

func policyHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}
