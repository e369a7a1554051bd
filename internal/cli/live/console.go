package live

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"sync/atomic"
	"syscall"

	"golang.org/x/term"
)

// console reads lines, with editing and completion where there is a terminal.
type console struct {
	in, out *os.File
	plain   *bufio.Reader
	// terminal is nil until open, and for a pipe.
	terminal atomic.Pointer[term.Terminal]
	keyboard *keyboard
}

// errAbandoned is what read returns for Ctrl-C.
var errAbandoned = errors.New("the line was given up")

// belowPrompt asks for the lines of a doc string or a table.
const belowPrompt = "... "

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
	// A terminal that is not raw would signal the process group in the same way.
	c.keyboard = newKeyboard(c.in, func() { _ = syscall.Kill(0, syscall.SIGINT) })
	terminal := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{c.keyboard, c.out}, "")
	terminal.History = history{terminal.History}
	terminal.AutoCompleteCallback = func(line string, cursor int, key rune) (string, int, bool) {
		if key != '\t' {
			return "", 0, false
		}
		if c.keyboard.below.Load() {
			return line[:cursor] + "  " + line[cursor:], cursor + 2, true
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
	for _, command := range commandWords {
		if strings.HasPrefix(command, strings.ToLower(line)) {
			found = append(found, command)
		}
	}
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
			r.line, r.err = c.edit(terminal, prompt)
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

func (c *console) edit(terminal *term.Terminal, prompt string) (string, error) {
	if width, height, err := term.GetSize(int(c.in.Fd())); err == nil && width > 0 {
		_ = terminal.SetSize(width, height) // It fails only if the write does, and so will the next.
	}
	terminal.SetPrompt(prompt)
	c.keyboard.below.Store(prompt == belowPrompt)
	c.keyboard.prompting.Store(true)
	defer c.keyboard.prompting.Store(false)
	line, err := terminal.ReadLine()
	if err != nil {
		_, _ = c.out.WriteString("\r\n") // The shell's prompt needs a line of its own.
	} else if strings.HasSuffix(line, abandoned) {
		err = errAbandoned
	}
	return line, err
}
