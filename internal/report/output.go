package report

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// output is the file that a report goes into.
type output struct {
	kind, path string
	out        *os.File
}

// Begin empties the file, so that an earlier run's report cannot pass for this one's.
func (f *output) Begin(int) (err error) {
	if strings.EqualFold(filepath.Ext(f.path), ".feature") {
		return f.wrap(fmt.Errorf("it would overwrite %s; name the report's own file after the flag", f.path))
	}
	if err := os.MkdirAll(filepath.Dir(f.path), 0o755); err != nil {
		return f.wrap(err)
	}
	f.out, err = create(f.path, reportStart)
	return f.wrap(err)
}

// abandon leaves the file of a refused run empty. A report of no scenarios would read as a pass.
func (f *output) abandon() error {
	err := f.out.Close()
	Clear(f.path)
	return f.wrap(err)
}

func (f *output) wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write the %s report: %w", f.kind, err)
}

// These match the start of a file that may be replaced. One kind of report may take the place of another.
var (
	reportStart = regexp.MustCompile(`(?s)^\x{feff}?\s*(?:` + strings.Join([]string{
		`(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)*<testsuites?[\s/>]`,
		`\[\s*(?:\]\s*$|\{.*"keyword"\s*:.*"elements"\s*:|\{.*"elements"\s*:.*"keyword"\s*:)`,
		`<!doctype html>.*<title>Seatrial report</title>`,
	}, "|") + `)`)
	traceStart = regexp.MustCompile(`^\{"format":"seatrial-trace"`)
)

// startSize is how much of a file is read to tell what it is.
const startSize = 16 << 10

// create is os.Create, but refuses to replace a file that starts in any other way than the given one.
func create(path string, start *regexp.Regexp) (*os.File, error) {
	if err := checkReplaceable(path, start); err != nil {
		return nil, err
	}
	return os.Create(path)
}

func checkReplaceable(path string, start *regexp.Regexp) error {
	// A pipe or a device, such as /dev/stdout, holds nothing to lose.
	if !hasContent(path) {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	head, err := io.ReadAll(io.LimitReader(file, startSize))
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	if strings.TrimSpace(string(head)) != "" && !start.Match(head) {
		return fmt.Errorf("it would overwrite %s, which is not a report; name another place, or remove that file", path)
	}
	return nil
}

func hasContent(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() > 0
}

// Clear empties the report at a path, if there is one, and leaves any other file alone.
// It is for the start of a run that may yet be refused. What is wrong with the path is for the reporter to say.
func Clear(path string) {
	if hasContent(path) && checkReplaceable(path, reportStart) == nil {
		_ = os.Truncate(path, 0)
	}
}
