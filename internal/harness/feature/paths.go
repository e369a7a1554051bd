package feature

import (
	"errors"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// place is what one of a selection's paths names.
type place struct {
	name     string
	isFolder bool
	// lines is nil for a whole file.
	lines []int
}

var trailingLine = regexp.MustCompile(`^(.+):(\d{1,9})$`)

func findPlace(files fs.FS, name string) (place, error) {
	if name == "" { // as from a shell variable that is not set
		return place{}, errors.New("an empty path selects nothing")
	}
	var lines []int
	info, err := fs.Stat(files, path.Clean(name))
	for err != nil {
		found := trailingLine.FindStringSubmatch(name)
		if found == nil {
			return place{}, fileError(name, err)
		}
		line, _ := strconv.Atoi(found[2])
		name, lines = found[1], slices.Insert(lines, 0, line)
		info, err = fs.Stat(files, path.Clean(name))
	}
	if name = path.Clean(name); info.IsDir() && lines != nil {
		return place{}, &Error{Path: name, Line: lines[0], Message: "this is a folder; a line number goes after a file"}
	}
	return place{name, info.IsDir(), lines}, nil
}

// walk visits a folder and all below it, but for what is hidden: editors and mounted volumes keep copies there.
func walk(files fs.FS, folder string, visit func(name string, entry fs.DirEntry)) error {
	return fs.WalkDir(files, folder, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fileError(name, err)
		case name == folder || !strings.HasPrefix(entry.Name(), "."):
			visit(name, entry)
		case entry.IsDir():
			return fs.SkipDir
		}
		return nil
	})
}

// IsFeatureFile reports whether a file of this name is selected with its folder.
func IsFeatureFile(name string) bool { return strings.EqualFold(path.Ext(name), ".feature") }

// Folders returns those in which a new or changed file could change what is selected.
// What cannot be read is for Load to report.
func (s Selection) Folders() (folders []string) {
	for _, argument := range s.Paths {
		p, err := findPlace(orDisk(s.FS), argument)
		if err != nil || !p.isFolder {
			folders = append(folders, path.Dir(path.Clean(argument)))
			continue
		}
		_ = walk(orDisk(s.FS), p.name, func(name string, entry fs.DirEntry) {
			if entry.IsDir() {
				folders = append(folders, name)
			}
		})
	}
	return folders
}
