package steps

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/harness/world"
	"github.com/seatrial/seatrial/internal/profile"
	"github.com/seatrial/seatrial/internal/script/document"
)

// logShown is how many lines of an outside operator's log a failure has.
const logShown = 30

// outsideKit returns the kit of a profile's cloud, with that operator in place of the kit's own.
func outsideKit(p *profile.Profile, kits []Kit) (Kit, error) {
	kits = slices.DeleteFunc(slices.Clone(kits), func(kit Kit) bool { return kit.Cloud == "" })
	var clouds []string
	for _, kit := range kits {
		clouds = append(clouds, strings.ToLower(kit.Cloud))
	}
	at := slices.Index(clouds, strings.ToLower(p.Cloud))
	if at < 0 {
		return Kit{}, p.UnknownCloud(clouds)
	}
	kit, others := kits[at], slices.Concat(kits[:at], kits[at+1:])
	own := kit.Fence.Leads
	kit.Fence.Leads = func(o *unstructured.Unstructured) string {
		// An operator for two clouds would take the other's objects to the real one.
		for _, other := range others {
			if strings.HasPrefix(strings.ToLower(o.GetKind()), strings.ToLower(other.Cloud)) {
				return fmt.Sprintf("the profile points it at the fake %s cloud only", kit.Cloud)
			}
		}
		if own == nil {
			return ""
		}
		return own(o)
	}
	kit.Config, kit.Outside = p.Config, &world.Outside{Profile: p, Admit: kit.Fence.Admit, Access: cloudAccess}
	return kit, errors.Join(p.Check(kit.Fence), checkProfileCluster(p, kit.Fence))
}

func cloudAccess(member world.Member) (url, credential string, err error) {
	provider := member.(Provider)
	for _, value := range provider.NewCredentials() {
		credential = string(value)
	}
	url, err = provider.URL()
	return url, credential, err
}

// fence refuses a document that would send an outside operator to another host. Admission
// would too, but only once the scenario runs.
func (a *args) fence(path string, line int, documents []document.Fields) {
	if a.engine.options.Operator == nil {
		return
	}
	for _, fields := range documents {
		a.refuseAt(path, line, a.engine.options.Kits[0].Fence.Admit(&unstructured.Unstructured{Object: fields}))
	}
}

// onlyInProcess refuses a step that reaches into the operator.
func (a *args) onlyInProcess(instead string) {
	if a.engine.options.Operator != nil {
		a.refuse(errors.New("this step cannot work with --operator: " + instead))
	}
}

// patiently makes the action of an assertion with no prefix.
func patiently(holds check) action {
	return func(s *scene) error {
		s.noteInstantClaim()
		return s.Eventually(func() error { return holds(s) })
	}
}
