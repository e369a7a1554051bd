package report

import (
	"fmt"
	"os"
	"path/filepath"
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
	f.out, err = os.Create(f.path)
	return f.wrap(err)
}

func (f *output) wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write the %s report: %w", f.kind, err)
}
