package phase

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/seatrial/seatrial/operator/internal/cloud"
)

type state int

const (
	skipped state = iota
	done
	waiting
	failed
)

// Outcome is how a phase ended. The zero value goes on and leaves the phase's condition alone.
type Outcome struct {
	state     state
	reason    string
	message   string
	after     time.Duration
	err       error
	permanent bool
	goOn      bool
}

// Next goes on to the next phase and leaves this one's condition alone.
func Next() Outcome { return Outcome{} }

// Done makes the phase's condition True and goes on.
func Done(reason string) Outcome { return Outcome{state: done, reason: reason} }

// Wait ends the pass without a failure and looks again after that long.
// Zero suits a wait that a watch ends: it leaves only the periodic check.
func Wait(after time.Duration, reason, format string, args ...any) Outcome {
	return Outcome{state: waiting, reason: reason, message: fmt.Sprintf(format, args...), after: after}
}

// Fail ends the pass, logs err and retries with backoff, slowly if a cloud's refusal looks permanent.
func Fail(reason string, err error) Outcome {
	permanent := cloud.Is(err, cloud.Invalid) || cloud.Is(err, cloud.Unauthorized) || cloud.Is(err, cloud.NotFound)
	return Outcome{state: failed, reason: reason, message: err.Error(), err: err, permanent: permanent}
}

// Stuck is Fail for a cause that someone will have to put right, so it is retried slowly.
func Stuck(reason, format string, args ...any) Outcome {
	outcome := Fail(reason, fmt.Errorf(format, args...))
	outcome.permanent = true
	return outcome
}

// Check is Fail if there is an error, and otherwise Next.
func Check(reason string, err error) Outcome {
	if err != nil {
		return Fail(reason, err)
	}
	return Next()
}

// AndContinue lets later phases run despite a wait or a failure. The object is still not ready.
func (o Outcome) AndContinue() Outcome {
	o.goOn = true
	return o
}

// Remarking gives a message to an outcome that is Done.
func (o Outcome) Remarking(message string) Outcome {
	o.message = message
	return o
}

// OK reports whether the outcome is neither a wait nor a failure.
func (o Outcome) OK() bool { return o.state == skipped || o.state == done }

// Reason is the reason that the outcome gives its condition.
func (o Outcome) Reason() string { return o.reason }

// Message explains a wait or a failure, or is the remark on a success.
func (o Outcome) Message() string { return o.message }

// Err is the cause of a failure, and nil for any other outcome.
func (o Outcome) Err() error { return o.err }

// stableMessage is the start of the message, up to where a vendor's own words begin.
func (o Outcome) stableMessage() string {
	if failure, ok := errors.AsType[*cloud.Error](o.err); ok {
		if before, _, found := strings.Cut(o.message, failure.Summary()); found {
			return before + failure.Summary()
		}
	}
	return ""
}

func (o Outcome) retryAfter() time.Duration {
	if failure, ok := errors.AsType[*cloud.Error](o.err); ok {
		return failure.RetryAfter
	}
	return 0
}
