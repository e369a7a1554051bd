package objectsteps

import (
	"errors"
	"fmt"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/refusaltext"
	"github.com/seatrial/seatrial/internal/script/write"
)

// refused makes the action that expects the API server to refuse an attempt.
func refused(text string, attempt script.Action) script.Action {
	return func(s *script.Scene) error { return expectRefusal(text, attempt(s)) }
}

// allRefused is refused for manifests. The first ones may be accepted, to make what the others need, but each is tried.
func allRefused(text string, manifests []*unstructured.Unstructured) script.Action {
	return func(s *script.Scene) error {
		var outcome error
		for _, manifest := range manifests {
			afterRefusal := outcome != nil
			outcome = write.ApplyAll(s, []*unstructured.Unstructured{manifest})
			if outcome == nil && afterRefusal {
				return script.Mismatch(refusalSaying(text), "the API server accepted "+object.KeyOf(manifest).String())
			}
			if err := expectRefusal(text, outcome); outcome != nil && err != nil {
				return err
			}
		}
		return expectRefusal(text, outcome)
	}
}

func refusalSaying(text string) string { return fmt.Sprintf("a refusal that says %q", text) }

func expectRefusal(text string, outcome error) error {
	var refusal *apierrors.StatusError
	switch {
	case outcome == nil:
		return script.Mismatch(refusalSaying(text), "the API server accepted it")
	case !errors.As(outcome, &refusal):
		return outcome
	}
	message := refusal.Error()
	complaint, malformed := refusaltext.Malformed(message)
	switch {
	case malformed && !strings.Contains(complaint, text):
		return script.AsMistake(fmt.Errorf("the API server could not read the document, and so never judged it: %s", complaint))
	case malformed || refusaltext.Says(message, text):
		return nil
	case strings.Contains(message, text):
		return script.Mismatch(refusalSaying(text), "it is only in what the message quotes of the object: "+message)
	}
	return script.Mismatch(refusalSaying(text), message)
}
