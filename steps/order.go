package steps

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/seatrial/seatrial/internal/script/grammar"
	"github.com/seatrial/seatrial/internal/trace"
)

var callRow = grammar.Compile(`("CALL"|<words>)[ for <object>]`)

func haveReceivedInOrder(a *args) check {
	cells := a.column()
	var rows []calls
	for _, cell := range cells {
		if a.Match = callRow.Match(cell); a.Match == nil {
			a.refuse(fmt.Errorf("the row %q is not a call: write one like delete server", cell))
			return nil
		}
		call, err := grammar.ParseCall(a.Value("CALL")+a.Value("words"), a.engine.resourceKinds)
		a.refuse(err)
		a.canOccur(answering(call))
		rows = append(rows, calls{call, a.object()})
	}
	doubt := firstUse(func(s *scene) {
		for _, row := range rows {
			s.doubtCalls(row)
		}
	})
	return func(s *scene) error {
		doubt(s)
		var previous *trace.Entry
		for n, row := range rows {
			entries, err := s.received(row)
			if err != nil {
				return err
			}
			if entries = slices.DeleteFunc(entries, ineffective); len(entries) == 0 {
				return mismatch{fmt.Sprintf("a %q that succeeded", cells[n]), "there was none"}
			}
			if previous != nil && slices.Index(s.calls.entries, previous) >= slices.Index(s.calls.entries, entries[0]) {
				return mismatch{
					fmt.Sprintf("every %q before any %q", cells[n-1], cells[n]),
					fmt.Sprintf("%s came before %s", moment(entries[0]), moment(previous)),
				}
			}
			previous = entries[len(entries)-1]
		}
		return nil
	}
}

func ineffective(e *trace.Entry) bool {
	return e.Call.Status < http.StatusOK || e.Call.Status >= http.StatusMultipleChoices || e.Call.IsWrite() && len(e.Call.Changes) == 0
}
