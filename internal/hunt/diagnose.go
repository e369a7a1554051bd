package hunt

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/explore"
	"github.com/seatrial/seatrial/internal/runner"
	"github.com/seatrial/seatrial/internal/trace"
)

// class is the sort of a finding. The worst is first.
type class int

const (
	harm class = iota
	leak
	duplicate
	stuck
	other
	breach
	// The rest are below the line.
	conditions
	optional
)

func (c class) String() string {
	return [...]string{"harm", "leak", "duplicate", "stuck", "other", "contract", "conditions", "optional"}[c]
}

func (c class) isAboveLine() bool { return c < conditions }

// cause is what a failure comes down to.
type cause struct {
	class class
	// name is the same for all failures of one cause, in every hunt. It holds no name of an object, ID or line number.
	name     string
	sentence string
	// where names the call concerned, if there is one.
	where   string
	guesses []string
	// subject is the row that matters, if a table of the world did not hold.
	subject string
}

// failure is a failed run under diagnosis.
type failure struct {
	runner.Outcome
	evidence
	// trial names its faults or its variation, and is empty if it has neither.
	trial string
	// varied and hiddenPair are as in explore.Tried.
	varied, hiddenPair bool
}

// diagnose finds the cause of a failed run with no fault.
func diagnose(o runner.Outcome) cause { return diagnoseTrial(explore.Tried{Outcome: o}) }

func diagnoseTrial(t explore.Tried) cause {
	f := failure{t.Outcome, entriesOf(t.Outcome), duringLine.ReplaceAllString(t.Title, ""), t.Variation, t.HiddenPair}
	c := f.cause()
	if f.hiddenPair && c.class.isAboveLine() {
		// Few operators guard against this anywhere, so a finding for each kind of resource would bury the rest.
		c.name = "a new resource is lost track of when its creation is cut short and the cloud's lists lag"
		c.sentence += ". This one finding stands for every resource that it happens to"
	}
	opening := "With no fault, "
	if f.trial != "" {
		opening = "When " + strings.ReplaceAll(f.trial, "; ", " and ") + ", "
	}
	c.name, c.sentence, c.guesses = f.HideSecrets(c.name), f.HideSecrets(opening+c.sentence+"."), guessesIn(f.evidence)
	return c
}

func (f failure) cause() cause {
	message := withoutNotes(f.Failure.Message)
	isNamed := func(c creation) bool { return strings.Contains(message, trace.DescribeResource(c.Resource)) }
	switch f.Failure.Invariant {
	case "":
	case "foreign":
		return f.harm(afterColon(message))
	case "leak":
		return f.leak(isNamed)
	case "duplicate":
		return f.duplicate(isSecondIn(message))
	default:
		return f.brokenInvariant(afterColon(message))
	}
	if !f.Failure.ByStep {
		first, _, _ := strings.Cut(message, "\n")
		return cause{class: other, name: general(first), sentence: brief(message), where: place(f.faulted())}
	}
	step := f.Scenario.Steps[f.Failure.Step]
	claim := deadline.ReplaceAllString(step.Text, "")
	switch differences := differencesIn(message, step.Table); {
	case strings.HasPrefix(claim, explore.UnlessAnswered):
		return f.ignoredChange(strings.TrimPrefix(claim, explore.UnlessAnswered), differences)
	case comparesWorld(step) && len(differences) > 0:
		return f.differentWorld(differences)
	case claim == "nothing is left in the cloud" && slices.ContainsFunc(f.remaining(), isNamed):
		return f.leak(isNamed)
	case f.Failure.Doubled != "":
		// A count that is off, or a Machine whose Node is that of the other server, only follows from it.
		return f.duplicate(isSecondIn(f.Failure.Doubled))
	case claim != step.Text && lifeStage.MatchString(claim), strings.HasPrefix(claim, "a ready "):
		claim = strings.TrimSuffix(claim, " with:")
		return f.stuck(general(claim), "it never comes true that "+strings.Replace(claim, "a ready ", "there is a ready ", 1))
	}
	return cause{class: other, name: "not so: " + general(claim), sentence: whatFailed(f.Outcome), where: place(f.faulted())}
}

// isSecondIn returns a test for the later of the resources that the invariant duplicate complains of.
func isSecondIn(complaint string) func(creation) bool {
	return func(c creation) bool {
		return strings.HasSuffix(complaint, " "+c.ID) && strings.Contains(complaint, string(c.Kind))
	}
}

func (f failure) differentWorld(all []difference) (c cause) {
	d := worst(all, func(subject string) bool {
		return f.last(func(e *trace.Entry) bool {
			return e.Type == trace.Reconcile && e.Actor == trace.Operator && (e.Object.String() == subject || "a generated "+e.Object.Kind == subject)
		}) != nil
	})
	isExtra := func(c creation) bool { return slices.Contains(d.extra(), string(c.Kind)) }
	switch d.class() {
	case harm:
		c = f.harm("someone else's " + d.lacking()[0] + " is gone")
	case leak:
		c = f.leak(isExtra)
	case duplicate:
		c = f.duplicate(isExtra)
	case stuck:
		state := d.subject + " is gone"
		if !slices.Contains(d.unexpected, "is being deleted") {
			state = d.subject + " has its " + d.lacking()[0]
		}
		c = f.stuck(general(state), "it never comes true that "+state)
	default:
		c = cause{class: d.class(), name: general(d.String()), sentence: d.String(), where: place(f.faulted())}
	}
	c.subject = d.subject
	return c
}

// ignoredChange is one cause for each kind of object. An operator that updates nothing would otherwise have one for each field.
func (f failure) ignoredChange(claim string, differences []difference) cause {
	patch := f.last(func(e *trace.Entry) bool { return e.Type == trace.Write && e.Actor == trace.Scenario })
	outcome := "it is not so that " + claim
	if len(differences) > 0 {
		outcome = differences[0].String()
	}
	made := f.last(func(e *trace.Entry) bool {
		return isCall(e) && e.Object == patch.Object && e.Call.Verb == fakecloud.Create
	})
	return cause{
		class: other, name: patch.Object.Kind + " takes a change of its spec, and neither carries it out nor says so", where: place(made),
		sentence: "the change is neither refused nor reported, and unlike with an object that is created that way, " + brief(outcome),
	}
}

func (f failure) harm(what string) cause {
	c := cause{class: harm, name: general(what), sentence: brief(what)}
	call := f.last(func(e *trace.Entry) bool {
		return isCall(e) && slices.ContainsFunc(e.Call.Changes, func(change fakecloud.Change) bool {
			return strings.Contains(what, trace.DescribeResource(change.Resource)) || change.Resource.Origin == fakecloud.BySomeone
		})
	})
	call = cmp.Or(call, f.last(func(e *trace.Entry) bool { return isCall(e) && len(e.Call.Changes) > 0 }))
	if call == nil {
		return c
	}
	// Changing such a resource and deleting it both come of having adopted it, so the call is no part of the name.
	harmed := call.Call.Changes[0].Resource
	for _, change := range call.Call.Changes {
		if strings.Contains(what, trace.DescribeResource(change.Resource)) {
			harmed = change.Resource
		}
	}
	c.name, c.where = fmt.Sprintf("%s harms a %s that is not its own", call.Object.Kind, harmed.Kind), place(call)
	return c
}

// leak blames the creation, whose result was lost track of, unless the fault fell into the deletion.
func (f failure) leak(concerned func(creation) bool) cause {
	left := f.remaining()
	at := slices.IndexFunc(left, concerned)
	if at < 0 {
		return f.untraced(leak)
	}
	r := outermost(left[at], left)
	blamed := r.call
	if faulted := f.faulted(); faulted != nil && f.wasDeleting(r.call.Object, faulted) {
		blamed = faulted
	}
	return cause{
		class: leak, where: place(blamed),
		name:     fmt.Sprintf("%s leaks its %s, at %s%s", r.call.Object.Kind, r.Kind, callName(blamed), f.circumstance()),
		sentence: fmt.Sprintf("the %s that was made for %s is left in the cloud", trace.DescribeResource(r.Resource), r.call.Object),
	}
}

// untraced is a leak or a duplicate that no call to a cloud made, such as that of an object. An invariant has a line for each, and the first stands for all.
func (f failure) untraced(c class) cause {
	if f.Failure.Invariant == "" {
		return cause{class: c, name: general(brief(f.Failure.Message)), sentence: whatFailed(f.Outcome)}
	}
	first, _, _ := strings.Cut(afterColon(f.Failure.Message), "\n")
	return cause{class: c, name: general(first), sentence: brief(first)}
}

// outermost returns the resource that another is a part of, if that is left too, since its parts only follow it.
func outermost(part creation, left []creation) creation {
	if at := slices.IndexFunc(left, func(c creation) bool { return c.Ref == part.Parent }); at >= 0 {
		return outermost(left[at], left)
	}
	return part
}

// duplicate is about the outermost resource, since what is inside it doubles with it.
func (f failure) duplicate(concerned func(creation) bool) cause {
	left := slices.DeleteFunc(f.remaining(), func(c creation) bool { return !concerned(c) })
	if len(left) == 0 {
		return f.untraced(duplicate)
	}
	r := left[0]
	// What the cloud made along with it, such as a target for a server with a tag, is not what was asked for twice.
	if r.call.Call.Verb == fakecloud.Create {
		r.Kind = r.call.Call.Kind
	}
	return cause{
		class: duplicate, where: place(r.call),
		name:     fmt.Sprintf("%s makes its %s twice%s", r.call.Object.Kind, r.Kind, f.circumstance()),
		sentence: fmt.Sprintf("%s ends with one %s too many", r.call.Object, r.Kind),
	}
}

// stuck goes by what the operator keeps failing at, if anything, since several claims can wait for one object.
func (f failure) stuck(state, sentence string) cause {
	t, found := f.trouble()
	switch {
	case !found:
		return cause{class: stuck, name: "never so: " + state + f.circumstance(), sentence: sentence, where: place(f.faulted())}
	case t.refused != nil:
		state = fmt.Sprintf("%s is stuck at %s, answered with %d", t.object.Kind, callName(t.refused), t.refused.Call.Status)
	default:
		state = fmt.Sprintf("%s is stuck with %s", t.object.Kind, general(brief(t.result.Summary())))
	}
	return cause{
		class: stuck, name: state, where: place(cmp.Or(t.refused, f.faulted())),
		sentence: fmt.Sprintf("%s is stuck, as %s, so %s", t.object, t, sentence),
	}
}

func (f failure) brokenInvariant(what string) cause {
	first, _, _ := strings.Cut(what, "\n")
	c := cause{class: other, name: "the invariant " + f.Failure.Invariant + " is broken: ", sentence: brief(first), where: place(f.faulted())}
	switch f.Failure.Invariant {
	case "panic":
		if e := f.last(func(e *trace.Entry) bool { return e.Type == trace.Panic }); e != nil && e.Source != "" {
			c.sentence, c.where = brief(strings.TrimSuffix(first, " (in "+e.Source+")")), e.Source
		}
	case "paused":
		call := f.lastCallFor(first, true)
		c.where = place(call)
		if call != nil {
			// Which write comes first depends on the life, so it is no part of the name.
			first = call.Object.Kind + " is paused, but the operator writes to the cloud for it"
		}
	case "secret":
		// What follows the colon is the text that held it.
		first, _, _ = strings.Cut(first, ": ")
	case "finalizer", "hot-loop":
		c.where = place(f.lastCallFor(first, f.Failure.Invariant == "finalizer"))
	}
	c.name += general(first)
	return c
}

// circumstance tells variations apart, such as one in which the credentials are deleted. It is empty for
// faults, because a crash, a lost reply and a lagging cache at one place most often bring out one defect.
func (f failure) circumstance() string {
	if !f.varied {
		return ""
	}
	return ", when " + general(f.trial)
}

// place names a call or a write, with the provider's line if that is known.
func place(e *trace.Entry) string {
	switch {
	case e == nil:
		return ""
	case e.Source == "":
		return "At " + callName(e)
	}
	return e.Source + ": " + callName(e)
}

var (
	duringLine = regexp.MustCompile(` \(during line \d+\)`)
	deadline   = regexp.MustCompile(`^within \S+( (second|minute|hour|day)s?)? `)
	lifeStage  = regexp.MustCompile(` is (gone|ready|provisioned)$| nodes?$| Ready=True$`)
	// objectName is the quoted name after a kind or a resource. A quoted call has a space in it, and stays.
	objectName = regexp.MustCompile(` "[^" ]*"|a generated `)
	numbered   = regexp.MustCompile(`[\w.:/-]*\d[\w./-]*`)
)

// general takes out of a text what differs between two failures of one cause: names, IDs, addresses, counts and times.
func general(text string) string {
	return strings.Join(strings.Fields(numbered.ReplaceAllString(objectName.ReplaceAllString(text, ""), "N")), " ")
}

func afterColon(message string) string {
	_, after, _ := strings.Cut(message, " is broken: ")
	return cmp.Or(after, message)
}
