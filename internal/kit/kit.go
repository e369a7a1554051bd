// Package kit puts together what is under test, from parts that are written apart.
//
// A [Kit] is one family of controllers with what goes with it: its cloud, its fixtures, its own
// steps. [InProcess] makes a subject of some kits as they are. [External] makes one of a profile's
// operator instead, and takes only the cloud and the fixtures from a kit.
package kit

import (
	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/cloud"
	"github.com/seatrial/seatrial/internal/driver/inprocess"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/steps"
)

// Kit is a family of controllers, and what goes with it. Only Family is required.
type Kit struct {
	Family inprocess.Family
	// Cloud is the one that it calls, and Fixtures what steps such as `a cluster "demo"` make for it.
	Cloud    *cloud.Definition
	Fixtures *script.Fixtures
	// Help goes into the manual, before its Steps.
	Help  string
	Steps []steps.Step
	// Samples are the lives that a hunt cannot make from the Fixtures and the family's kinds.
	Samples []Sample
	// OnDemandFakes is as in script.Subject.
	OnDemandFakes func(*fakecloud.Cloud)
}

// InProcess returns the subject whose operator is the kits' controllers. The first kit with a cloud has the default one.
func InProcess(kits ...Kit) script.Subject {
	var subject script.Subject
	var operator inprocess.Operator
	for _, k := range kits {
		if k.Cloud != nil {
			k.Family.Cloud = k.Cloud.Name
		}
		operator = append(operator, k.Family)
		k.addTo(&subject)
	}
	subject.Operator = operator
	return subject
}

// addTo adds all but the controllers.
func (k Kit) addTo(subject *script.Subject) {
	cloudName := ""
	if k.Cloud != nil {
		cloudName = k.Cloud.Name
		subject.Clouds = append(subject.Clouds, *k.Cloud)
	}
	if k.Fixtures != nil {
		fixtures := *k.Fixtures
		fixtures.Cloud = cloudName
		subject.Fixtures = append(subject.Fixtures, fixtures)
	}
	if len(k.Steps) > 0 || k.Help != "" {
		subject.Topics = append(subject.Topics, script.Topic{Title: "The " + k.Family.Name + " kit", Introduction: k.Help, Steps: define(k.Steps)})
	}
	if k.OnDemandFakes != nil {
		subject.OnDemandFakes = append(subject.OnDemandFakes, k.OnDemandFakes)
	}
}
