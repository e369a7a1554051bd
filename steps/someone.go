package steps

import (
	"bytes"
	"cmp"
	"encoding/json"

	"github.com/seatrial/seatrial/internal/script/document"
	"github.com/seatrial/seatrial/internal/trace"
)

func someoneSteps() []step {
	return []step{{
		wording: `someone creates a <resources> "NAME" (in|on) the[ <cloud>] cloud[ (with:)]`,
		help: "On the cloud last used, unless one is named. The doc string is the vendor's JSON; " +
			"its extra field parent names the resource to put the new one in, where there are several.",
		example: `someone creates a DNS zone "example.com" in the Linode cloud`,
		act:     createResource,
	}, {
		wording: `someone deletes the <resource>[ "NAME"] in the[ <cloud>] cloud`,
		help:    "At once. NAME may also be an ID or an address. Without it there must be exactly one.",
		example: `someone deletes the load balancer in the cloud`,
		act: func(a *args) action {
			which := a.resources()
			return func(s *scene) error {
				resource, err := s.theOnly(which)
				if err != nil {
					return err
				}
				return s.Cloud().Delete(resource.Ref)
			}
		},
	}, {
		wording: `someone changes the <resource>[ "NAME"] in the[ <cloud>] cloud:`,
		help:    "The doc string is merged into the vendor's JSON.",
		example: withDoc(`someone changes the server "demo-bastion" in the cloud:`, "status: ERROR"),
		act: func(a *args) action {
			which, patch := a.resources(), a.document()
			return a.aboutResources(which, a.documentUsage(), func(s *scene) error {
				resource, err := s.theOnly(which)
				if err != nil {
					return err
				}
				if err := s.Cloud().Change(resource.Ref, json.RawMessage(document.Show(patch))); err != nil {
					return err
				}
				after, _ := s.Cloud().Resource(resource.Ref)
				s.mustApply(func() bool { return !bytes.Equal(after.JSON, resource.JSON) }, "the "+trace.DescribeResource(resource)+" was like that already")
				return nil
			})
		},
	}}
}

func createResource(a *args) action {
	which, defaultCloud := a.resources(), a.cloudKit().Cloud
	draftFor := a.draft(which)
	return func(s *scene) error {
		s.lastCloud = cmp.Or(which.cloud, s.lastCloud, s.cloudLastCalled(), defaultCloud)
		vendorJSON, err := draftFor(s.lastCloud)
		if err != nil {
			return err
		}
		_, err = s.Cloud().Create(s.lastCloud, which.kind, which.name, vendorJSON)
		return err
	}
}

// cloudLastCalled serves the scenarios that apply their clusters by hand.
func (s *scene) cloudLastCalled() string {
	if calls := s.Cloud().Calls(); len(calls) > 0 {
		return calls[len(calls)-1].Vendor
	}
	return ""
}
