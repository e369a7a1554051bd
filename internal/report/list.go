package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/seatrial/seatrial/internal/feature"
)

// List prints a line for each scenario: its place, its title and its tags.
func List(w io.Writer, scenarios []feature.Scenario) error {
	var b strings.Builder
	for _, sc := range scenarios {
		fmt.Fprintf(&b, "%s: %s\n", sc.Location(), strings.Join(append([]string{sc.Title()}, sc.Tags...), " "))
	}
	_, err := io.WriteString(w, printable(b.String()))
	return err
}
