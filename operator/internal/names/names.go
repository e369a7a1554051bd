package names

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"strings"
)

const hashLength = 8

var notAlphanumeric = regexp.MustCompile(`[^a-z0-9]+`)

// Fit returns name if it is at most limit lower-case letters, digits and single
// inner hyphens. Otherwise it returns such a name that ends in a hash of the original.
func Fit(name string, limit int) string {
	if name != "" && name == clean(name) && len(name) <= limit {
		return name
	}
	return withHash(name, name, limit)
}

// Unique is Fit for a name that must differ between namespaces: it always ends in a hash of both.
func Unique(namespace, name string, limit int) string {
	return withHash(name, namespace+"/"+name, limit)
}

// Shorten is Fit for places that take any Kubernetes name, dots included, up to a length.
func Shorten(name string, limit int) string {
	if len(name) <= limit {
		return name
	}
	return withHash(name, name, limit)
}

func clean(name string) string {
	return strings.Trim(notAlphanumeric.ReplaceAllString(strings.ToLower(name), "-"), "-")
}

func withHash(name, identity string, limit int) string {
	sum := sha256.Sum256([]byte(identity))
	stem := clean(name)
	stem = stem[:min(len(stem), limit-hashLength-1)]
	return clean(stem + "-" + hex.EncodeToString(sum[:])[:hashLength])
}
