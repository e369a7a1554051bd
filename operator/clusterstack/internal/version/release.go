package version

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
)

// Series is what the releases of one ClusterStack have in common.
type Series struct {
	Provider, Stack string
	// Major and Minor are the version of Kubernetes.
	Major, Minor int
}

// Release identifies a release, in whichever form its name was written.
type Release struct {
	Series  Series
	Version Version
}

var namePattern = regexp.MustCompile(`^([^-]+)-([^-]+)-(\d{1,9})-(\d{1,9})-(.+)$`)

// NewSeries takes a Kubernetes version such as "1.27".
func NewSeries(provider, stack, kubernetes string) (Series, error) {
	major, minor, _ := strings.Cut(kubernetes, ".")
	release, err := ParseName(strings.Join([]string{provider, stack, major, minor, "v1"}, "-"))
	if s := release.Series; err == nil && s.Provider == provider && s.Stack == stack && s.Major > 0 && s.Minor > 0 {
		return s, nil
	}
	return Series{}, fmt.Errorf("no release can have the provider %q, the name %q and Kubernetes %q", provider, stack, kubernetes)
}

// String returns the start of each release's name, such as docker-ferrol-1-27.
func (s Series) String() string {
	return fmt.Sprintf("%s-%s-%d-%d", s.Provider, s.Stack, s.Major, s.Minor)
}

// Name returns the name of the series' release of that version.
func (s Series) Name(v Version) string { return s.String() + "-" + v.Dashed() }

// Class returns the name of that release's ClusterClass.
func (s Series) Class(v Version) string { return s.String() + "-" + v.String() }

// VersionOf is the inverse of Name. It refuses other spellings, such as v01, and
// names that no object can have, since a release is fetched by its object's name.
func (s Series) VersionOf(name string) (Version, bool) {
	release, err := ParseName(name)
	return release.Version, err == nil && s.Name(release.Version) == name && len(validation.IsDNS1123Subdomain(name)) == 0
}

// ParseName reads the name of a release, or a tag.
func ParseName(name string) (Release, error) { return parseRelease(name, "-") }

// ParseClass reads the name of a ClusterClass.
func ParseClass(name string) (Release, error) { return parseRelease(name, ".") }

func parseRelease(name, separator string) (Release, error) {
	parts := namePattern.FindStringSubmatch(name)
	if parts == nil {
		return Release{}, fmt.Errorf("%q is not a name such as docker-ferrol-1-27-v1", name)
	}
	v, err := parse(parts[5], separator)
	if err != nil {
		return Release{}, fmt.Errorf("in the name %q: %w", name, err)
	}
	major, _ := strconv.Atoi(parts[3]) // Nine digits always fit.
	minor, _ := strconv.Atoi(parts[4])
	return Release{Series{parts[1], parts[2], major, minor}, v}, nil
}
