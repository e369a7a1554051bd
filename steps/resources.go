package steps

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/script/document"
	"github.com/seatrial/seatrial/internal/script/expression"
	"github.com/seatrial/seatrial/internal/script/grammar"
	"github.com/seatrial/seatrial/internal/trace"
)

// resources is a <resource>, with all that narrows it. An unset field does not narrow.
type resources struct {
	kind    fakecloud.Kind
	cloud   string
	name    string
	madeFor *reference
}

func (a *args) resourceKind() fakecloud.Kind {
	kind, err := grammar.ParseResource(a.Value("resources"), a.engine.resourceKinds)
	a.refuse(err)
	if !slices.ContainsFunc(a.engine.fakes, holding(kind).in) && slices.ContainsFunc(a.engine.fakes, answering(grammar.Call{Kind: kind}).in) {
		a.refuse(fmt.Errorf("a %s only names calls: the cloud holds none to count or change", kind))
	}
	a.canOccur(holding(kind))
	return kind
}

func (a *args) resources() resources {
	which := resources{kind: a.resourceKind(), name: a.text("NAME"), madeFor: a.object()}
	if a.has("cloud") {
		which.cloud = a.cloudKit().Cloud
		named := slices.DeleteFunc(slices.Clone(a.engine.fakes), func(d fakecloud.Declaration) bool { return d.Vendor != which.cloud })
		if !a.assuming {
			a.refuse(holding(which.kind).checkAmong(named))
		}
	}
	return which
}

// find returns the resources meant, without those that the cloud made for itself.
func (s *scene) find(which resources) (_ []fakecloud.Resource, err error) {
	var owner object.Key
	if which.madeFor != nil {
		if owner, err = s.owner(which.madeFor); err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(s.Cloud().ResourcesOf(which.kind), func(r fakecloud.Resource) bool {
		return r.Origin == fakecloud.ByCloud ||
			which.cloud != "" && r.Vendor != which.cloud ||
			which.name != "" && !slices.Contains([]string{r.Name, r.ID, r.Address}, which.name) ||
			which.madeFor != nil && !s.MadeFor(r, owner)
	}), nil
}

// theOnly is find, for a step that is about exactly one resource.
func (s *scene) theOnly(which resources) (fakecloud.Resource, error) {
	found, err := s.find(which)
	if err != nil {
		return fakecloud.Resource{}, err
	}
	if len(found) == 1 {
		return found[0], nil
	}
	all, _ := s.find(resources{kind: which.kind})
	names := []string{"none"}
	if len(all) > 0 {
		names = nil
	}
	for _, r := range all {
		names = append(names, trace.DescribeResource(r))
	}
	return fakecloud.Resource{}, notYet(fmt.Errorf("the step must name exactly one %s, and it fits %d; the cloud has %s", which.kind, len(found), some(names)))
}

// subjectOf returns a resource as filters see it.
func (s *scene) subjectOf(resource fakecloud.Resource) (subject expression.Subject, err error) {
	if err := json.Unmarshal(resource.JSON, &subject.Self); err != nil {
		return subject, err
	}
	for _, ref := range resource.Attached {
		var fields document.Fields
		joined, _ := s.Cloud().Resource(ref)
		if err := json.Unmarshal(joined.JSON, &fields); err != nil {
			return subject, err
		}
		subject.Attached = append(subject.Attached, fields)
	}
	return subject, nil
}
