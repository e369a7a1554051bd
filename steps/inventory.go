package steps

import (
	"errors"
	"fmt"
	"slices"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/harness/world"
	"github.com/seatrial/seatrial/internal/script/document"
	"github.com/seatrial/seatrial/internal/script/expression"
	"github.com/seatrial/seatrial/internal/trace"
)

func inventoryAssertions() []step {
	return []step{{
		wording: `the[ <cloud>] cloud has <count> <resource>[ (matching:)| satisfying "CEL"]`,
		help: "Counts those still being deleted, but not those the cloud makes for itself, nor default rules. " +
			"Both filters see the vendor's JSON. CEL has it as self, and the resources joined to it as attached.",
		example: `the cloud has 1 server satisfying "self.status == 'ACTIVE'"`,
		assert:  haveResources,
	}, {
		wording: `nothing is left in the cloud`,
		help:    "Everything the operator created is gone, tokens aside, and it did create something.",
		example: `nothing is left in the cloud`,
		assert:  func(*args) check { return (*scene).haveNothingLeft },
	}, {
		wording: `the endpoint of cluster <name> is the address of its load balancer`,
		help:    "On both the Cluster and the infrastructure cluster.",
		example: `the endpoint of cluster "demo" is the address of its load balancer`,
		assert: func(a *args) check {
			cluster := a.named("Cluster")
			return func(s *scene) error { return s.haveBalancedEndpoint(cluster) }
		},
	}}
}

func haveResources(a *args) check {
	count, which, matcher := a.count(), a.resources(), document.Contain(a.documentAfter("matching:"))
	var test *expression.Expression
	fields := a.documentUsage()
	if a.has("CEL") {
		test, fields = a.test(expression.Resource), a.celUsage(expression.CheckTest)
	}
	filtered := test != nil || a.Chose("matching:")
	fits := func(s *scene, resource fakecloud.Resource) (fit bool, whyNot string, err error) {
		if !filtered {
			return true, "", nil
		}
		subject, err := s.subjectOf(resource)
		if err != nil || test == nil {
			return matches(matcher, subject.Self), matcher.FailureMessage(subject.Self), err
		}
		if fit, err = test.Test(subject); errors.Is(err, expression.ErrMissing) {
			return false, err.Error(), nil
		}
		return fit, "it gives false", err
	}
	doubt := firstUse(func(s *scene) { s.doubtResources(which) })
	counts := func(s *scene) error {
		doubt(s)
		resources, err := s.find(which)
		if err != nil {
			return err
		}
		var names []string
		var nearMiss string
		for _, resource := range resources {
			fit, whyNot, err := fits(s, resource)
			switch name := trace.DescribeResource(resource); {
			case err != nil:
				return cannotEvaluate(fmt.Errorf("the filter cannot judge the %s: %w", name, err))
			case fit:
				names = append(names, name)
			default:
				nearMiss = fmt.Sprintf("\nthe %s does not count: %s", name, whyNot)
			}
		}
		if err := expectCount(count, len(names), names); err != nil {
			return fmt.Errorf("%w%s", err, nearMiss)
		}
		return nil
	}
	if !filtered {
		return counts
	}
	return a.aboutResources(which, fields, counts)
}

func (s *scene) haveNothingLeft() error {
	var left []string
	for _, resource := range s.Cloud().Resources() {
		if world.MadeByOperator(resource) {
			left = append(left, trace.DescribeResource(resource))
		}
	}
	if len(left) > 0 {
		return mismatch{"nothing", some(left)}
	}
	if !slices.ContainsFunc(s.Trace().Entries(), func(e *trace.Entry) bool {
		return e.Type == trace.Resource && world.MadeByOperator(e.Resource.Resource)
	}) {
		return doubtful{errors.New("the operator never created anything, so an empty cloud proves nothing"), func() string { return "nothing was leaked" }}
	}
	return nil
}

func (s *scene) haveBalancedEndpoint(key object.Key) error {
	cluster, err := s.existing(key)
	if err != nil {
		return err
	}
	infrastructure, _ := object.Infrastructure(cluster)
	host := object.EndpointOf(cluster).Host
	// One that a user supplied was made for nobody, and is known only by its address.
	balancers := slices.DeleteFunc(s.Cloud().ResourcesOf(fakecloud.LoadBalancer), func(r fakecloud.Resource) bool {
		return r.Deleting || !s.MadeFor(r, key) && (r.Origin != fakecloud.BySomeone || r.Address != host)
	})
	if len(balancers) != 1 {
		return about{infrastructure, mismatch{"1 load balancer for " + key.String(), fmt.Sprint(len(balancers))}}
	}
	address := balancers[0].Address
	if address == "" {
		return about{infrastructure, errors.New("its load balancer has no address yet")}
	}
	for _, holder := range []object.Key{infrastructure, key} {
		if endpoint := object.EndpointOf(s.Get(holder)); endpoint.Host != address || !endpoint.Complete() {
			return about{holder, mismatch{address + ", with a port", fmt.Sprintf("%s has %s", holder, endpoint)}}
		}
	}
	return nil
}
