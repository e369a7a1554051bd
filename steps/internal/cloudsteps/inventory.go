package cloudsteps

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/cloud/ownership"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/cloudref"
	"github.com/seatrial/seatrial/internal/script/document"
	"github.com/seatrial/seatrial/internal/script/expression"
	"github.com/seatrial/seatrial/internal/script/fieldcheck"
	"github.com/seatrial/seatrial/internal/script/objectref"
	"github.com/seatrial/seatrial/internal/trace"
)

// InventoryAssertions returns the assertions on what the cloud holds.
func InventoryAssertions() []script.Definition {
	return []script.Definition{{
		Wording: `the[ <cloud>] cloud has <count> <resource>[ (matching:)| satisfying "CEL"]`,
		Help: "Counts those still being deleted, but not those the cloud makes for itself, nor default rules. " +
			"Both filters see the vendor's JSON. CEL has it as self, and the resources joined to it as attached.",
		Example: `the cloud has 1 server satisfying "self.status == 'ACTIVE'"`,
		Assert:  haveResources,
	}, {
		Wording: `nothing is left in the cloud`,
		Help:    "Everything the operator created is gone, tokens aside, and it did create something.",
		Example: `nothing is left in the cloud`,
		Assert:  func(*script.Args) script.Check { return haveNothingLeft },
	}, {
		Wording: `the endpoint of cluster <name> is the address of its load balancer`,
		Help:    "On both the Cluster and the infrastructure cluster.",
		Example: `the endpoint of cluster "demo" is the address of its load balancer`,
		Assert: func(a *script.Args) script.Check {
			cluster := objectref.Named(a, "Cluster")
			return func(s *script.Scene) error { return haveBalancedEndpoint(s, cluster) }
		},
	}}
}

// missesShown is for how many resources a failure says why the filter left them out.
const missesShown = 3

func haveResources(a *script.Args) script.Check {
	count, which, matcher := a.Count(), cloudref.ReadResources(a), document.Contain(a.DocumentAfter("matching:"))
	var test *expression.Expression
	fields := fieldcheck.DocumentUsage(a)
	if a.Has("CEL") {
		test, fields = a.CELTest(expression.Resource), fieldcheck.CELUsage(a, expression.CheckTest)
	}
	filtered := test != nil || a.Chose("matching:")
	fits := func(s *script.Scene, resource fakecloud.Resource) (fit bool, whyNot string, err error) {
		if !filtered {
			return true, "", nil
		}
		subject, err := cloudref.SubjectOf(s, resource)
		if err != nil || test == nil {
			return script.Matches(matcher, subject.Self), matcher.FailureMessage(subject.Self), err
		}
		fit, err = test.Test(subject)
		switch {
		case errors.Is(err, expression.ErrMissing):
			return false, err.Error() + actualValues(test, subject), nil
		case err != nil || fit:
			return fit, "", err
		}
		return false, "it gives false" + actualValues(test, subject), nil
	}
	checkAtEnd := script.OnFirstUse(func(s *script.Scene) { cloudref.CheckResourcesAtEnd(s, which) })
	counts := func(s *script.Scene) error {
		checkAtEnd(s)
		resources, err := cloudref.Find(s, which)
		if err != nil {
			return err
		}
		var names, misses []string
		for _, resource := range resources {
			fit, whyNot, err := fits(s, resource)
			name := trace.DescribeResource(resource)
			switch {
			case err != nil:
				return script.CannotEvaluate(fmt.Errorf("the filter cannot judge the %s: %w", name, err))
			case fit:
				names = append(names, name)
			case len(misses) < missesShown:
				misses = append(misses, fmt.Sprintf("\nthe %s does not count: %s", name, whyNot))
			}
		}
		if err := script.ExpectCount(count, len(names), names); err != nil {
			return fmt.Errorf("%w%s", err, strings.Join(misses, ""))
		}
		return nil
	}
	if !filtered {
		return counts
	}
	return fieldcheck.AboutResources(a, which, fields, counts)
}

// actualValues gives what a filter read of a resource, to follow the reason why it does not count.
func actualValues(test *expression.Expression, subject expression.Subject) string {
	readings := test.Readings(subject)
	if len(readings) == 0 {
		// The filter is then about what is joined to the resource.
		readings = []string{"attached is " + document.Brief(subject.Attached)}
	}
	return ", where " + strings.Join(readings, " and ")
}

func haveNothingLeft(s *script.Scene) error {
	var left []string
	for _, resource := range s.World.Cloud.Resources() {
		if ownership.MadeByOperator(resource) {
			left = append(left, trace.DescribeResource(resource))
		}
	}
	if len(left) > 0 {
		return script.Mismatch("nothing", script.ListSome(left))
	}
	createdAny := slices.ContainsFunc(s.World.Trace.Outline(), func(e *trace.Entry) bool {
		return e.Type == trace.Resource && ownership.MadeByOperator(e.Resource.Resource)
	})
	if !createdAny {
		return script.MaybeTypo(errors.New("the operator never created anything, so an empty cloud proves nothing"), func() string { return "nothing was leaked" })
	}
	return nil
}

func haveBalancedEndpoint(s *script.Scene, key object.Key) error {
	cluster, err := objectref.Existing(s, key)
	if err != nil {
		return err
	}
	infrastructure, _ := object.Infrastructure(cluster)
	host := object.EndpointOf(cluster).Host
	balancers := slices.DeleteFunc(s.World.Cloud.ResourcesOf(fakecloud.LoadBalancer), func(r fakecloud.Resource) bool {
		// One that a user supplied was made for nobody, and is known only by its address.
		supplied := r.Origin == fakecloud.BySomeone && r.Address == host
		return r.Deleting || !s.World.Owners.MadeFor(r, key) && !supplied
	})
	if len(balancers) != 1 {
		return script.About(infrastructure, script.Mismatch("1 load balancer for "+key.String(), fmt.Sprint(len(balancers))))
	}
	address := balancers[0].Address
	if address == "" {
		return script.About(infrastructure, errors.New("its load balancer has no address yet"))
	}
	for _, holder := range []object.Key{infrastructure, key} {
		if endpoint := object.EndpointOf(s.Get(holder)); endpoint.Host != address || !endpoint.Complete() {
			return script.About(holder, script.Mismatch(address+", with a port", fmt.Sprintf("%s has %s", holder, endpoint)))
		}
	}
	return nil
}
