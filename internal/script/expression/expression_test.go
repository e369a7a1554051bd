package expression_test

import (
	"strings"
	"testing"

	"github.com/seatrial/seatrial/internal/script/document"
	"github.com/seatrial/seatrial/internal/script/expression"
)

func TestAnExpressionPastTheCostLimitIsNotEvaluatedAgain(t *testing.T) {
	// Searching a text costs the product of the two lengths.
	test, err := expression.CompileTest("self.text.contains(self.text)", expression.Object)
	if err != nil {
		t.Fatal(err)
	}
	short, long := document.Fields{"text": "a"}, document.Fields{"text": strings.Repeat("a", 100_000)}
	if holds, err := test.Test(expression.Subject{Self: short}); !holds {
		t.Fatalf("within the limit it gives %v, %v", holds, err)
	}
	for _, self := range []document.Fields{long, short} {
		if holds, err := test.Test(expression.Subject{Self: self}); holds || err == nil || !strings.Contains(err.Error(), "limit of 10000000") {
			t.Errorf("got %v, %v", holds, err)
		}
	}
}
