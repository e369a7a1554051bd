package steps

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/trace"
)

func faultSteps() []step {
	return []step{{
		wording: `the cloud takes (forever|<duration>) to (create|delete)[ a] <resources>`,
		help: "For operations begun later. `forever` means until the cloud recovers. Otherwise a STACKIT load balancer gets its address after " +
			"20 seconds (a Linode one at once), a server runs after 60 seconds, and deleting either takes 15 seconds on STACKIT.",
		example: `the cloud takes 45 seconds to create load balancers`,
		act:     delayOperation,
	}, {
		wording: `the cloud fails <call> with STATUS[ saying "TEXT"]<how often>`,
		help:    "The call has no effect, and gets the vendor's own error body. ${ATTEMPT} in the text counts the tries.",
		example: `the cloud fails "create load balancer" with 503 for 1 minute`,
		act:     failCalls,
	}, {
		wording: `the cloud loses the reply to <call>`,
		help:    "Once: the call takes effect, and the connection drops.",
		example: `the cloud loses the reply to "create server"`,
		act: func(a *args) action {
			return a.fault(fakecloud.Fault{Effect: fakecloud.DropAfter, Times: 1}, 0, nil)
		},
	}, {
		wording: `the cloud lists <number> item[s] per page`,
		help:    "On the routes that page.",
		example: `the cloud lists 2 items per page`,
		act: func(a *args) action {
			size := a.number("number", math.MaxInt32)
			return func(s *scene) error { s.Cloud().SetPageSize(size); return nil }
		},
	}, {
		wording: `the cloud recovers`,
		help:    "Lifts every fault, page size and `forever` above. Revoked credentials stay revoked.",
		example: `the cloud recovers`,
		act: func(*args) action {
			return func(s *scene) error { s.Cloud().Recover(); return nil }
		},
	}}
}

func delayOperation(a *args) action {
	verb, kind, delay := fakecloud.Create, a.resourceKind(), fakecloud.Forever
	if a.Chose("delete") {
		verb = fakecloud.Delete
	}
	if !a.Chose("forever") {
		delay = a.duration()
	}
	if !fakecloud.CanDelay(verb, kind) {
		a.refuse(fmt.Errorf("no cloud takes time to %s a %s", verb, kind))
	}
	return func(s *scene) error { return s.Cloud().SetDelay(verb, kind, delay) }
}

func failCalls(a *args) action {
	status, err := strconv.Atoi(a.Value("STATUS"))
	if err != nil || status < 400 || status > 599 {
		a.refuse(fmt.Errorf("%s is not an HTTP error status: use one from 400 to 599", a.Value("STATUS")))
	}
	fault := fakecloud.Fault{Effect: fakecloud.Fail, Status: status, Message: a.text("TEXT")}
	var duration time.Duration
	switch {
	case a.has("duration"):
		duration = a.span()
	case a.has("number"):
		fault.Times = a.number("number", math.MaxInt32)
	case a.Chose("twice"):
		fault.Times = 2
	case a.Chose("once"), a.has("ordinal"):
		fault.Times = 1
	}
	return a.fault(fault, duration, nil)
}

// fault makes the action that aims a fault at the step's <call>, for a duration
// if that is not zero. The step fails at the end if the fault never fired.
func (a *args) fault(fault fakecloud.Fault, duration time.Duration, onFire func(*scene)) action {
	which, text := a.calls(), a.step.Text
	if a.has("ordinal") {
		fault.Skip = a.number("ordinal", math.MaxInt32) - 1
	}
	return func(s *scene) (err error) {
		if fault.Match, err = s.filter(which); err != nil {
			return err
		}
		if duration > 0 {
			fault.Until = s.Now().Add(duration)
		}
		var fired atomic.Bool
		fault.OnFire = func() {
			fired.Store(true)
			s.Record(&trace.Entry{Type: trace.Fault, Actor: trace.Scenario, Text: text})
			if onFire != nil {
				onFire(s)
			}
		}
		s.Cloud().Inject(fault)
		s.atEnd(func() error {
			if !fired.Load() {
				return errors.New("the operator never made this call while the fault was in force, so the scenario did not test it")
			}
			return nil
		})
		return nil
	}
}
