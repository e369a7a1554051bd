package capture

import (
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
)

// Shape reports whether a text is what its field is meant to hold. A text that is not gets a stand-in.
type Shape func(text string) bool

// Matching returns the shape of the texts that a regular expression matches whole.
func Matching(expression string) Shape {
	return regexp.MustCompile(`^(?:` + expression + `)$`).MatchString
}

// ListOf returns the shape of a list with a separator. Spaces around an entry do not count.
func ListOf(separator string, entry Shape) Shape {
	return func(text string) bool {
		return !slices.ContainsFunc(strings.Split(text, separator), func(each string) bool { return !entry(strings.TrimSpace(each)) })
	}
}

// Either returns the shape of what has one shape or the other.
func Either(a, b Shape) Shape { return func(text string) bool { return a(text) || b(text) } }

// The shapes that more than one family needs.
var (
	// Opaque is for free text of which a controller needs only to see that it is there, or that it equals another.
	Opaque Shape = func(string) bool { return false }
	// Name is that of a Kubernetes object.
	Name Shape = isName
	// Host is a DNS name or an IP address.
	Host = Either(Address, isDNSName)
	// Word is an identifier in CamelCase or snake_case, such as a kind or a reason.
	Word = Matching(`(?:[A-Z]{1,6}(?:[a-z]{1,20}\d?|v[46]|8s|\d)){1,12}[A-Z]{0,5}|[a-z]{1,16}(?:_[a-z]{1,16})?`)
	// Flag is a boolean.
	Flag = Matching(`true|false`)
	// Amount is a number, a quantity or a percentage.
	Amount = Matching(`\d{1,12}(?:\.\d{1,3})?(?:%|m|k|[KMGTP]i?)?`)
	// Version is one such as v1.34.0+rke2r1.
	Version = Matching(`v?\d{1,3}(?:\.\d{1,3}){0,2}(?:[-+][a-z0-9.+-]{1,20})?`)
	// UUID is one in either letter case.
	UUID = Matching(`(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
	// Slug is an entry of a vendor's catalogue, such as a region, a zone or a machine type.
	Slug = Matching(`[a-z0-9]{1,14}(?:[-_./][a-z0-9]{1,14}){0,7}`)
)

// Address is the shape of an IP address or a range of them.
func Address(text string) bool {
	address, errAddress := netip.ParseAddr(text)
	_, errRange := netip.ParsePrefix(text)
	// The zone of an IPv6 address can be any text.
	return errAddress == nil && address.Zone() == "" || errRange == nil
}

// isDNSName takes capitals only in a name with a domain, as many tokens would otherwise pass.
func isDNSName(text string) bool {
	if strings.Contains(text, ".") {
		text = strings.ToLower(strings.TrimSuffix(text, "."))
	}
	return isName(text)
}

// DataKey is the shape of a key in a Secret or a ConfigMap.
func DataKey(text string) bool {
	return len(validation.IsConfigMapKey(text)) == 0 && madeOfWords(strings.TrimPrefix(text, "."))
}

const keyWord = `[A-Za-z][a-z]{0,24}(?:\d[a-z]{0,5}\d?)?(?:[A-Z]{1,5}[a-z]{2,15})*[A-Z]{0,4}`

// madeOfWords is the shape of a key that a person chose, such as example.com/on-call, as against one that was generated.
var madeOfWords = Matching(keyWord + `(?:[-_./]` + keyWord + `)*`)
