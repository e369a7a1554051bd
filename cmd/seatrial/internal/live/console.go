package live

import (
	"bufio"
	"context"
	"io"
	"os"
	"strings"
	"sync/atomic"

	"golang.org/x/term"
)

// console reads lines, with editing and completion where there is a terminal.
type console struct {
	in, out *os.File
	plain   *bufio.Reader
	// terminal is nil until open, and for a pipe.
	terminal atomic.Pointer[term.Terminal]
}

func newConsole(in, out *os.File) *console {
	return &console{in: in, out: out, plain: bufio.NewReader(in)}
}

func (c *console) interactive() bool { return c.terminal.Load() != nil }

// open takes over the terminal, if there is one.
func (c *console) open(complete func(string) []string) (restore func(), err error) {
	fd := int(c.in.Fd())
	if !term.IsTerminal(fd) || !term.IsTerminal(int(c.out.Fd())) {
		return func() {}, nil
	}
	state, err := term.MakeRaw(fd)
	if err != nil {
		return nil, err
	}
	terminal := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{c.in, c.out}, "")
	if width, height, err := term.GetSize(fd); err == nil && width > 0 {
		_ = terminal.SetSize(width, height) // It fails only if the write does, and so will the next.
	}
	terminal.AutoCompleteCallback = func(line string, cursor int, key rune) (string, int, bool) {
		if key != '\t' {
			return "", 0, false
		}
		longer, choices := extend(line[:cursor], complete)
		if len(choices) > 0 {
			c.say(strings.Join(choices, "   ") + "\n")
		}
		return longer + line[cursor:], len(longer), true
	}
	c.terminal.Store(terminal)
	return func() { _ = term.Restore(fd, state) }, nil
}

// extend adds to a line all that its completions agree on. If that is nothing,
// it returns the choices for the next word.
func extend(line string, complete func(string) []string) (longer string, choices []string) {
	prefix := keyword.FindString(line)
	typed := line[len(prefix):]
	found := complete(typed)
	if len(found) == 0 {
		return line, nil
	}
	common := found[0]
	for _, candidate := range found {
		for !strings.HasPrefix(candidate, common) {
			common = common[:len(common)-1]
		}
		choices = append(choices, strings.TrimSpace(candidate[strings.LastIndex(typed, " ")+1:]))
	}
	if len(common) > len(typed) {
		return prefix + strings.ToValidUTF8(common, ""), nil
	}
	return line, choices
}

// Write prints above the prompt.
func (c *console) Write(text []byte) (int, error) {
	if terminal := c.terminal.Load(); terminal != nil {
		return terminal.Write(text)
	}
	return c.out.Write(text)
}

func (c *console) say(text string) { _, _ = c.Write([]byte(text)) }

// read returns the next line. A read cannot be cancelled, so it is left behind when the context ends.
func (c *console) read(ctx context.Context, prompt string) (string, error) {
	type result struct {
		line string
		err  error
	}
	done := make(chan result, 1)
	go func() {
		var r result
		if terminal := c.terminal.Load(); terminal != nil {
			terminal.SetPrompt(prompt)
			r.line, r.err = terminal.ReadLine()
		} else if r.line, r.err = c.plain.ReadString('\n'); r.line != "" {
			r = result{line: strings.TrimRight(r.line, "\r\n")}
		}
		done <- r
	}()
	select {
	case r := <-done:
		return r.line, r.err
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
}
