package steps

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/onsi/gomega/types"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/harness/world"
	"github.com/seatrial/seatrial/internal/script/document"
	"github.com/seatrial/seatrial/internal/script/expression"
	"github.com/seatrial/seatrial/internal/script/grammar"
)

func objectAssertions() []step {
	return slices.Concat(existenceAssertions(), conditionAssertions(), []step{{
		wording: `<object> matches(:| "FILE")`,
		help: "The document is a subset of the object. Each list item must match a different item, in any order. " +
			"A null wants the field to be absent, and [] wants a list to be empty or absent.",
		example: withDoc(`StackitCluster "demo" matches:`, "spec: {region: eu01}"),
		assert: func(a *args) check {
			matcher := document.Contain(a.document())
			return a.reading(a.documentUsage(), onObject(a, func(_ *scene, o *unstructured.Unstructured) error {
				if matches(matcher, o.Object) {
					return nil
				}
				return withheld(o, errors.New(matcher.FailureMessage(o.Object)))
			}))
		},
	}, {
		wording: `<object> satisfies "CEL"`,
		help:    "The object is self. A field that is not set makes it false, and one that the kind does not have is refused. See fields.md.",
		example: `Cluster "demo" satisfies "self.status.initialization.infrastructureProvisioned"`,
		assert: func(a *args) check {
			test, source := a.test(expression.Object), a.Value("CEL")
			return a.reading(a.celUsage(expression.CheckTest), onObject(a, func(_ *scene, o *unstructured.Unstructured) error {
				subject := expression.Subject{Self: o.Object}
				holds, err := test.Test(subject)
				if holds {
					return nil
				}
				failure := withheld(o, falseExpression{source, test, subject, err})
				if err != nil && !errors.Is(err, expression.ErrMissing) {
					return cannotEvaluate(failure)
				}
				return failure
			}))
		},
	}, {
		wording: `there (are|is) <count> KIND object[s][ (matching:)]`,
		help:    "Counts in all namespaces. Nodes are those of all workload clusters, and an Event that repeats is one object. The doc string filters as in `matches`.",
		example: `there are 3 Machine objects`,
		assert: func(a *args) check {
			count, written, matcher := a.count(), a.kind(), document.Contain(a.documentAfter("matching:"))
			var kind world.Kind
			doubt := firstUse(func(s *scene) { s.warnAtEnd(func() string { return s.unusedKind(kind.GroupKind()) }) })
			return a.reading(a.documentUsage(), func(s *scene) (err error) {
				if kind, err = s.kind(written); err != nil {
					return err
				}
				doubt(s)
				var names []string
				for _, o := range s.List(kind.GroupKind()) {
					if matches(matcher, o.Object) {
						names = append(names, strconv.Quote(o.GetName()))
					}
				}
				return expectCount(count, len(names), names)
			})
		},
	}})
}

func existenceAssertions() []step {
	return []step{{
		wording: `<object> exist[s]`,
		help:    "It is stored, even if it is being deleted.",
		example: `Secret "demo-credentials" exists`,
		assert:  exist,
	}, {
		wording: `<object> (is gone|does not exist)`,
		help:    "`is gone` fails for an object that never existed, which catches typing mistakes. `does not exist` warns if the name is close to that of one that did.",
		example: `Cluster "demo" is gone`,
		assert:  beAbsent,
	}, {
		wording: `<object> is being deleted`,
		help:    "It exists, with a deletion timestamp.",
		example: `StackitCluster "demo" is being deleted`,
		assert: func(a *args) check {
			return onObject(a, func(_ *scene, o *unstructured.Unstructured) error {
				if o.GetDeletionTimestamp() == nil {
					return mismatch{"it is being deleted", "it has no deletion timestamp"}
				}
				return nil
			})
		},
	}}
}

// falseExpression works out its message only when asked, since "within" discards most.
type falseExpression struct {
	source  string
	test    *expression.Expression
	subject expression.Subject
	cause   error
}

func (f falseExpression) Error() string {
	actual := "false"
	if f.cause != nil {
		actual = f.cause.Error()
	}
	return mismatch{f.source, strings.Join(append([]string{actual}, f.test.Readings(f.subject)...), "\n          ")}.Error()
}

// withheld keeps the content of a Secret out of a failure message.
func withheld(o *unstructured.Unstructured, err error) error {
	if o.GetKind() == "Secret" {
		return errors.New("it does not hold; the content of a Secret is not shown")
	}
	return err
}

func matches[T any](matcher types.GomegaMatcher, actual T) bool {
	matched, err := matcher.Match(actual)
	return matched && err == nil
}

// expectCount compares a number with a <count>, and names some of what was counted.
func expectCount(count grammar.Count, actual int, names []string) error {
	if matches(count, actual) {
		return nil
	}
	if len(names) == 0 {
		return mismatch{count.String(), strconv.Itoa(actual)}
	}
	return mismatch{count.String(), fmt.Sprintf("%d: %s", actual, some(names))}
}

// some lists the first few names.
func some(names []string) string {
	const most = 6
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
