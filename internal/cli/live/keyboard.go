package live

import (
	"bytes"
	"io"
	"strings"
	"sync/atomic"

	"golang.org/x/term"
)

const (
	ctrlC, ctrlD = "\x03", "\x04"
	endOfLine    = "\x05"
	// abandoned ends a line that Ctrl-C has given up.
	abandoned = "^C"
	// typeAhead is how many reads of the terminal can wait for a step to end.
	typeAhead = 1024
)

// keyboard stands between a raw terminal and the line editor, which takes
// Ctrl-C for the end of the input and does not look at keys while a step runs.
type keyboard struct {
	// prompting is set while a line is awaited, and below while that is part of a doc string or table.
	prompting, below atomic.Bool
	keys             chan []byte
	unread           []byte
}

// newKeyboard calls interrupt for a Ctrl-C that comes while no line is awaited.
func newKeyboard(in io.Reader, interrupt func()) *keyboard {
	k := &keyboard{keys: make(chan []byte, typeAhead)}
	go func() {
		defer close(k.keys)
		for buffer := make([]byte, 4096); ; {
			n, err := in.Read(buffer)
			if err != nil {
				return
			}
			if bytes.Contains(buffer[:n], []byte(ctrlC)) && !k.prompting.Load() {
				interrupt()
				continue
			}
			k.keys <- bytes.ReplaceAll(buffer[:n], []byte(ctrlC), []byte(endOfLine+abandoned+"\r"))
		}
	}()
	return k
}

func (k *keyboard) Read(into []byte) (int, error) {
	if len(k.unread) == 0 {
		var open bool
		if k.unread, open = <-k.keys; !open {
			return 0, io.EOF
		}
	}
	// The editor never gets past a Ctrl-D, so one that ends a doc string would end the world too.
	if k.below.Load() && string(k.unread) == ctrlD {
		k.unread = []byte("\r")
	}
	n := copy(into, k.unread)
	k.unread = k.unread[n:]
	return n, nil
}

// history leaves out the lines that nobody would ask for again.
type history struct{ term.History }

func (h history) Add(line string) {
	if strings.TrimSpace(line) != "" && !strings.HasSuffix(line, abandoned) && (h.Len() == 0 || h.At(0) != line) {
		h.History.Add(line)
	}
}
