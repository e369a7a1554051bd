package cloudsteps

import (
	"bytes"
	"cmp"
	"encoding/json"

	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/cloudref"
	"github.com/seatrial/seatrial/internal/script/document"
	"github.com/seatrial/seatrial/internal/script/fieldcheck"
	"github.com/seatrial/seatrial/internal/trace"
)

// SomeoneSteps returns the steps that create, change and delete resources behind the operator's back.
func SomeoneSteps() []script.Definition {
	return []script.Definition{{
		Wording: `someone creates a <resources> "NAME" (in|on) the[ <cloud>] cloud[ (with:)]`,
		Help: "On the cloud last used, unless one is named. The doc string is the vendor's JSON; " +
			"its extra field parent names the resource to put the new one in, where there are several.",
		Example: `someone creates a DNS zone "example.com" in the cloud`,
		Act:     createResource,
	}, {
		Wording: `someone deletes the <resource>[ "NAME"] in the[ <cloud>] cloud`,
		Help:    "At once. NAME may also be an ID or an address. Without it there must be exactly one.",
		Example: `someone deletes the load balancer in the cloud`,
		Act: func(a *script.Args) script.Action {
			which := cloudref.ReadResources(a)
			return func(s *script.Scene) error {
				resource, err := cloudref.TheOnly(s, which)
				if err != nil {
					return err
				}
				return s.World.Cloud.Delete(resource.Ref)
			}
		},
	}, {
		Wording: `someone changes the <resource>[ "NAME"] in the[ <cloud>] cloud:`,
		Help:    "The doc string is merged into the vendor's JSON.",
		Example: script.WithDoc(`someone changes the server "demo-cp-0" in the cloud:`, "status: ERROR"),
		Act: func(a *script.Args) script.Action {
			which, patch := cloudref.ReadResources(a), a.Document()
			return fieldcheck.AboutResources(a, which, fieldcheck.DocumentUsage(a), func(s *script.Scene) error {
				resource, err := cloudref.TheOnly(s, which)
				if err != nil {
					return err
				}
				if err := s.World.Cloud.Change(resource.Ref, json.RawMessage(document.Show(patch))); err != nil {
					return err
				}
				after, _ := s.World.Cloud.Resource(resource.Ref)
				s.FailUnlessApplied(func() bool { return !bytes.Equal(after.JSON, resource.JSON) }, "the "+trace.DescribeResource(resource)+" was like that already")
				return nil
			})
		},
	}}
}

func createResource(a *script.Args) script.Action {
	which, defaultCloud := cloudref.ReadResources(a), a.VendorName()
	draftFor := fieldcheck.Draft(a, which)
	return func(s *script.Scene) error {
		s.LastCloud = s.Script.Vocabulary.Subject.CloudOf(cmp.Or(which.Cloud, s.LastCloud, CloudLastCalled(s), defaultCloud))
		vendor := cloudref.VendorFor(s, which)
		vendorJSON, err := draftFor(vendor)
		if err != nil {
			return err
		}
		_, err = s.World.Cloud.Create(vendor, which.Kind, which.Name, vendorJSON)
		return err
	}
}

// CloudLastCalled returns the cloud of the latest call, or "". It tells which cloud
// a scenario uses when that applies its clusters by hand, so that no step names one.
func CloudLastCalled(s *script.Scene) string {
	for _, e := range s.World.Trace.Backward() {
		if e.Type == trace.Call {
			return s.Script.Vocabulary.Subject.CloudOf(e.Call.Vendor)
		}
	}
	return ""
}
