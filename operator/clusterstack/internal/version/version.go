package version

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Version is a release's version. Equal versions are ==.
type Version struct {
	Major int
	// Channel and Patch are both empty in a stable version.
	Channel, Patch string
}

var versionPattern = regexp.MustCompile(`^v(\d{1,9})(?:-(\w+)([.-])(\w+))?$`)

// Parse reads the dotted form.
func Parse(text string) (Version, error) { return parse(text, ".") }

func parse(text, separator string) (Version, error) {
	parts := versionPattern.FindStringSubmatch(text)
	if parts == nil || parts[3] != "" && parts[3] != separator {
		return Version{}, fmt.Errorf("%q is not a version such as v1 or v1-alpha%s2", text, separator)
	}
	major, _ := strconv.Atoi(parts[1]) // Nine digits always fit.
	if parts[2] == "stable" {
		return Version{Major: major}, nil
	}
	return Version{Major: major, Channel: parts[2], Patch: parts[4]}, nil
}

// IsStable reports whether the version has no suffix.
func (v Version) IsStable() bool { return v.Channel == "" }

// String returns the dotted form.
func (v Version) String() string { return v.format(".") }

// Dashed returns the dashed form.
func (v Version) Dashed() string { return v.format("-") }

func (v Version) format(separator string) string {
	if v.IsStable() {
		return "v" + strconv.Itoa(v.Major)
	}
	return fmt.Sprintf("v%d-%s%s%s", v.Major, v.Channel, separator, v.Patch)
}

// Compare is a total order: by major, then stable after the other channels,
// then by channel word, then by patch.
func Compare(a, b Version) int {
	return cmp.Or(
		cmp.Compare(a.Major, b.Major),
		falseFirst(a.IsStable(), b.IsStable()),
		cmp.Compare(a.Channel, b.Channel),
		comparePatches(a.Patch, b.Patch),
	)
}

// comparePatches puts numbers, of any length and by value, before words.
func comparePatches(a, b string) int {
	if aIsWord, bIsWord := isWord(a), isWord(b); aIsWord || bIsWord {
		return cmp.Or(falseFirst(aIsWord, bIsWord), cmp.Compare(a, b))
	}
	x, y := strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0")
	return cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y), cmp.Compare(a, b))
}

func isWord(patch string) bool { return strings.Trim(patch, "0123456789") != "" }

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}
