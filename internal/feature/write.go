package feature

import (
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var seedTag = regexp.MustCompile(`(?i)^@seed-\d+$`)

// TagsToWrite returns the tags to put on one line above steps that are filled in already, so that they
// read back alike as a plain scenario. Of several seeds it keeps the last, which is the one that counts.
func TagsToWrite(tags []string, steps []Step) (written []string) {
	for n, tag := range tags {
		if !seedTag.MatchString(tag) || !slices.ContainsFunc(tags[n+1:], seedTag.MatchString) {
			written = append(written, tag)
		}
	}
	for _, s := range steps {
		if match, _ := unfilledIn(s, nil); match != "" && !isLiteral(written) {
			written = append(written, LiteralTag)
		}
	}
	return written
}

// Moved returns a step that quotes the path of a file, as it must be written in a feature file in another folder.
// With no path, or an absolute one, the step stays as it is.
func (s Step) Moved(file, fromFolder, toFolder string) (Step, error) {
	if file == "" || filepath.IsAbs(file) {
		return s, nil
	}
	folder, errFolder := filepath.Abs(toFolder)
	target, errTarget := filepath.Abs(filepath.Join(fromFolder, file))
	relative, err := filepath.Rel(folder, target)
	s.Text = strings.Replace(s.Text, strconv.Quote(file), strconv.Quote(relative), 1)
	return s, errors.Join(errFolder, errTarget, err)
}
