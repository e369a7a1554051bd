package cloudsteps

import (
	"fmt"

	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/cloudref"
	"github.com/seatrial/seatrial/internal/script/grammar"
)

var callRow = grammar.Compile(`("CALL"|<words>)[ for <object>]`)

func haveReceivedInOrder(a *script.Args) script.Check {
	cells := a.Column()
	var rows []cloudref.Calls
	for _, cell := range cells {
		a.Match = callRow.Match(cell)
		if a.Match == nil {
			a.Refuse(fmt.Errorf("the row %q is not a call: write one like delete server", cell))
			return nil
		}
		rows = append(rows, cloudref.ReadCallsIn(a, a.Value("CALL")+a.Value("words")))
	}
	checkAtEnd := script.OnFirstUse(func(s *script.Scene) {
		for _, row := range rows {
			cloudref.CheckCallsAtEnd(s, row)
		}
	})
	return func(s *script.Scene) error {
		checkAtEnd(s)
		var previous script.LoggedCall
		for n, row := range rows {
			calls, err := cloudref.Received(s, row)
			if err != nil {
				return err
			}
			first := calls.FirstSuccess
			if first.Entry == nil {
				return script.Mismatch(fmt.Sprintf("a %q that succeeded", cells[n]), "there was none")
			}
			if previous.Entry != nil && previous.Position >= first.Position {
				return script.Mismatch(
					fmt.Sprintf("every %q before any %q", cells[n-1], cells[n]),
					fmt.Sprintf("%s came before %s", script.DescribeEntry(first.Entry), script.DescribeEntry(previous.Entry)),
				)
			}
			previous = calls.LastSuccess
		}
		return nil
	}
}
