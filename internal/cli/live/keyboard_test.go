package live

import (
	"io"
	"testing"

	"golang.org/x/term"
)

func TestCtrlCDropsALineAtThePromptAndInterruptsAStep(t *testing.T) {
	in, typing := io.Pipe()
	interrupted := make(chan struct{})
	k := newKeyboard(in, func() { close(interrupted) })
	editor := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{k, io.Discard}, "")
	editor.History = history{editor.History}

	const up, left = "\x1b[A", "\x1b[D"
	k.prompting.Store(true)
	for _, c := range []struct {
		keys, line string
		below      bool
	}{
		{"first\r", "first", false},
		{"half" + left + ctrlC, "half" + abandoned, false},
		{ctrlD, "", true},
		{up + "\r", "first", false},
	} {
		k.below.Store(c.below)
		_, _ = io.WriteString(typing, c.keys)
		if line, err := editor.ReadLine(); line != c.line || err != nil {
			t.Fatalf("%q gave %q, %v; want %q", c.keys, line, err, c.line)
		}
	}
	k.prompting.Store(false)
	_, _ = io.WriteString(typing, ctrlC)
	<-interrupted
	_ = typing.Close()
}
