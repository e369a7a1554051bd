package steps

import (
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/script/grammar"
)

// complete returns the ways to carry on a partly typed step, sorted. It offers
// the kinds and names of the given objects.
func (e *Engine) complete(typed string, objects []object.Key) []string {
	var suggest grammar.Suggest
	among := func(typed string, wanted func(*step) bool) (found []string) {
		for s := range e.catalogue.each {
			if wanted(s) {
				found = append(found, grammar.Complete(s.wording, typed, suggest)...)
			}
		}
		return found
	}
	suggest = func(placeholder, typed string) (offers []string) {
		switch placeholder {
		case "<assertion>":
			return among(typed, func(s *step) bool { return s.assert != nil })
		case "<action>":
			return among(typed, func(s *step) bool { return s.act != nil && !strings.Contains(s.wording, placeholder) })
		case "<extras>":
			return []string{" with a bastion", " with no credentials", " with malformed credentials", " with revoked credentials"}
		case "<cloud>":
			for _, kit := range e.options.Kits {
				if kit.Cloud != "" {
					offers = append(offers, kit.Cloud)
				}
			}
		case "<resources>":
			for _, kind := range e.resourceKinds {
				offers = append(offers, string(kind))
			}
		case `"CALL"`:
			return e.callOffers()
		case "KIND", `"OBJECT"`, `"NAME"`:
			for _, key := range objects {
				offers = append(offers, objectOffer(placeholder, key))
			}
		}
		return offers
	}
	found := among(typed, func(*step) bool { return true })
	slices.Sort(found)
	return slices.Compact(found)
}

func (e *Engine) callOffers() (offers []string) {
	for _, verb := range fakecloud.Verbs() {
		for _, kind := range e.resourceKinds {
			offers = append(offers, strconv.Quote(string(verb)+" "+string(kind)))
		}
	}
	return offers
}

func objectOffer(placeholder string, key object.Key) string {
	switch {
	case placeholder == "KIND":
		return key.Kind
	case key.Namespace == "" || key.Namespace == metav1.NamespaceDefault:
		return strconv.Quote(key.Name)
	}
	return strconv.Quote(key.Namespace + "/" + key.Name)
}
