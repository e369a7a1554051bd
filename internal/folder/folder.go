// Package folder prepares the folders that a run writes into.
package folder

import (
	"errors"
	"os"
)

// Prepare makes a folder if need be and tries it, so that one that cannot be written is refused before a run.
func Prepare(path string) error {
	if err := os.MkdirAll(path, 0o755); err != nil {
		return err
	}
	probe, err := os.CreateTemp(path, ".probe-")
	if err != nil {
		return err
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}
