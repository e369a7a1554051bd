package report

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"golang.org/x/term"

	"github.com/seatrial/seatrial/internal/runner"
	"github.com/seatrial/seatrial/internal/source"
)

// screen says how the place that a report is written to treats text.
type screen struct {
	colour bool
	// actions is true if GitHub Actions reads it, and obeys the commands in it.
	actions bool
}

func screenOf(w io.Writer) screen {
	_, isFile := w.(*os.File)
	return screen{colour: isTerminal(w) && os.Getenv("NO_COLOR") == "", actions: isFile && os.Getenv("GITHUB_ACTIONS") == "true"}
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

var (
	failedWords    = regexp.MustCompile(`(?m)^(FAIL|\d+ passed, [1-9]\d* failed)`)
	passedWords    = regexp.MustCompile(`(?m)^(ok|\d+ passed, 0 failed)\b`)
	undecidedWords = regexp.MustCompile(`(?m)^(KNOWN FAILURE|NOT APPLICABLE|CUT SHORT)\b`)
)

// show makes whole lines fit to print. It colours them, and keeps GitHub Actions from taking a user's text for a command.
func (s screen) show(text string) string {
	text = printable(text)
	if s.colour {
		text = failedWords.ReplaceAllString(text, "\x1b[1;31m$1\x1b[0m")
		text = passedWords.ReplaceAllString(text, "\x1b[32m$1\x1b[0m")
		text = undecidedWords.ReplaceAllString(text, "\x1b[33m$1\x1b[0m")
	}
	if s.actions && (strings.Contains(text, "::") || strings.Contains(text, "##[")) {
		token := rand.Text()
		text = fmt.Sprintf("::stop-commands::%s\n%s::%s::\n", token, text, token)
	}
	return text
}

// annotate returns the command that marks a failure at its line, or "" if nobody would read it.
func (s screen) annotate(o runner.Outcome) string {
	line := o.Scenario.Line
	if o.Failure.Step >= 0 {
		line = o.Scenario.Steps[o.Failure.Step].Line
	}
	return s.annotation(o.Scenario.Path, line, title(o), o.Failure.Message)
}

var (
	messageEscapes  = strings.NewReplacer("%", "%25", "\n", "%0A")
	propertyEscapes = strings.NewReplacer("%", "%25", "\n", "%0A", ":", "%3A", ",", "%2C")
)

func (s screen) annotation(path string, line int, title, message string) string {
	if !s.actions {
		return ""
	}
	return printable(fmt.Sprintf("::error file=%s,line=%d,title=%s::%s\n",
		propertyEscapes.Replace(path), max(line, 1), propertyEscapes.Replace(title), messageEscapes.Replace(message)))
}

// Mistakes prints what is wrong with a run's input. Under GitHub Actions it also marks each mistake at its line.
func Mistakes(w io.Writer, err error) {
	s := screenOf(w)
	_, _ = io.WriteString(w, s.show(err.Error()+"\n")+s.annotateMistakes(err))
}

func (s screen) annotateMistakes(err error) (commands string) {
	if several, ok := errors.AsType[interface {
		error
		Unwrap() []error
	}](err); ok {
		for _, each := range several.Unwrap() {
			commands += s.annotateMistakes(each)
		}
	} else if mistake, ok := errors.AsType[*source.Error](err); ok {
		commands = s.annotation(mistake.Path, mistake.Line, "Bad input", mistake.Message)
	}
	return commands
}
