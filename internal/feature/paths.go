package feature

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/seatrial/seatrial/internal/source"
	"github.com/seatrial/seatrial/internal/spelling"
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
			return place{}, source.FileError(name, err)
		}
		line, _ := strconv.Atoi(found[2])
		name, lines = found[1], slices.Insert(lines, 0, line)
		info, err = fs.Stat(files, path.Clean(name))
	}
	if name = path.Clean(name); info.IsDir() && lines != nil {
		return place{}, &source.Error{Path: name, Line: lines[0], Message: "this is a folder; a line number goes after a file"}
	}
	return place{name, info.IsDir(), lines}, nil
}

// walk visits a folder and all below it, but for what is hidden: editors and mounted volumes keep copies there.
// Linked folders come last. One that was visited already, or that holds the folder itself, is left out.
func walk(files fs.FS, folder string, visit func(name string, isFolder bool)) error {
	top, visited := realPath(files, folder), map[string]bool{}
	for waiting := []string{folder}; len(waiting) > 0; waiting = waiting[1:] {
		root := waiting[0]
		err := fs.WalkDir(files, root, func(name string, entry fs.DirEntry, err error) error {
			hidden := name != root && strings.HasPrefix(path.Base(name), ".")
			switch {
			case err != nil:
				return source.FileError(name, err)
			case entry.IsDir() && (hidden || visited[realPath(files, name)]):
				return fs.SkipDir
			case hidden:
				return nil
			case entry.IsDir():
				visited[realPath(files, name)] = true
			case entry.Type() == fs.ModeSymlink && !IsFeatureFile(name):
				isFolder, err := linksToFolder(files, name)
				if isFolder && !strings.HasPrefix(top+"/", strings.TrimSuffix(realPath(files, name), "/")+"/") {
					waiting = append(waiting, name)
				}
				return err
			}
			visit(name, entry.IsDir())
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// linksToFolder refuses a broken link that is named like a folder, since its scenarios would go missing in silence.
func linksToFolder(files fs.FS, link string) (bool, error) {
	info, err := fs.Stat(files, link)
	if err != nil && path.Ext(link) == "" {
		return false, &source.Error{Path: link, Message: "this link leads nowhere, and may stand for a folder of scenarios; mend it or remove it"}
	}
	return err == nil && info.IsDir(), nil
}

// realPath is the same text for all the names of one folder.
func realPath(files fs.FS, folder string) string {
	if files != source.Disk {
		return path.Clean(folder)
	}
	absolute, err := filepath.Abs(folder)
	if err == nil {
		absolute, err = filepath.EvalSymlinks(absolute)
	}
	if err != nil {
		return folder // Reading it will fail too, and say why.
	}
	return absolute
}

// hasMistypedEnding reports whether a name nearly ends in .feature, or has the .txt that some editors add.
// A backup such as "a.feature~" is no slip.
func hasMistypedEnding(name string) bool {
	ending := strings.ToLower(path.Ext(name))
	if ending == ".txt" {
		return IsFeatureFile(name[:len(name)-len(ending)])
	}
	return spelling.Distance(ending, ".feature") == 1 && unicode.IsLetter(rune(ending[len(ending)-1]))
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
		_ = walk(orDisk(s.FS), p.name, func(name string, isFolder bool) {
			if isFolder {
				folders = append(folders, name)
			}
		})
	}
	return folders
}
