package stackit

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

const maxLabelLength = 63

var labelPattern = regexp.MustCompile(`^([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]$`)

type labels map[string]string

type labelled interface{ labels() labels }

// labelSet is embedded in every resource that has labels.
type labelSet struct {
	Labels labels `json:"labels,omitzero"`
}

func (s labelSet) labels() labels { return s.Labels }

// checkForIaaS lets keys hold slashes: the document forbids them, but the real API takes them.
func (l labels) checkForIaaS() error {
	return l.check(func(key string) string { return strings.ReplaceAll(key, "/", ".") })
}

func (l labels) checkForLoadBalancer() error {
	if len(l) > maxLoadBalancerLabels {
		return invalid("a load balancer has at most %d labels", maxLoadBalancerLabels)
	}
	return l.check(func(key string) string { return key })
}

func (l labels) check(tolerate func(key string) string) error {
	for _, key := range slices.Sorted(maps.Keys(l)) {
		switch value := l[key]; {
		case strings.HasPrefix(key, "stackit-"):
			return invalid("label key %q has the reserved prefix stackit-", key)
		case !isLabelText(tolerate(key)):
			return invalid("label key %q must match %s and have at most %d characters", key, labelPattern, maxLabelLength)
		case value != "" && !isLabelText(value):
			return invalid("label value %q must match %s and have at most %d characters", value, labelPattern, maxLabelLength)
		}
	}
	return nil
}

func isLabelText(text string) bool {
	return len(text) <= maxLabelLength && labelPattern.MatchString(text)
}

// selector holds pairs that must all be among a resource's labels.
type selector []struct{ key, value string }

func parseSelector(text string) (selector, error) {
	if text == "" {
		return nil, nil
	}
	var s selector
	for pair := range strings.SplitSeq(text, ",") {
		key, value, ok := strings.Cut(pair, "=")
		if !ok || key == "" || strings.HasSuffix(key, "!") || strings.Contains(value, "=") {
			return nil, invalid("label_selector must be key=value pairs joined by commas, and %q is not one", pair)
		}
		s = append(s, struct{ key, value string }{strings.TrimSpace(key), strings.TrimSpace(value)})
	}
	return s, nil
}

func (s selector) matches(l labels) bool {
	for _, pair := range s {
		if value, ok := l[pair.key]; !ok || value != pair.value {
			return false
		}
	}
	return true
}
