package capture

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/seatrial/seatrial/internal/source"
)

// MaxBytes bounds all the files of one capture together.
const MaxBytes = 32 << 20

// File is one dump, as it was saved.
type File struct {
	Path    string
	Content []byte
}

// Read reads files, the YAML and JSON files below folders, and for "-" the standard input.
func Read(paths []string, stdin io.Reader) ([]File, error) {
	r := reader{room: MaxBytes}
	for _, path := range paths {
		var err error
		if path == "-" {
			err = r.add("standard input", stdin)
		} else if info, _ := os.Stat(path); info != nil && info.IsDir() {
			err = r.addFolder(path)
		} else {
			err = r.addFile(path)
		}
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = &source.Error{Path: pathErr.Path, Message: pathErr.Err.Error()}
		}
		if err != nil {
			return nil, err
		}
	}
	return r.files, nil
}

type reader struct {
	files []File
	room  int64
}

func (r *reader) add(path string, from io.Reader) error {
	content, err := io.ReadAll(io.LimitReader(from, r.room+1))
	r.room -= int64(len(content))
	if r.room < 0 {
		return &source.Error{Path: path, Message: fmt.Sprintf("the dump is over the limit of %d MiB in all: dump one namespace or one cluster", MaxBytes>>20)}
	}
	r.files = append(r.files, File{path, content})
	return err
}

func (r *reader) addFile(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(r.add(path, file), file.Close())
}

func (r *reader) addFolder(folder string) error {
	before := len(r.files)
	// With the separator, a link to a folder is followed.
	root := filepath.Clean(folder) + string(filepath.Separator)
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch hidden := err == nil && path != root && strings.HasPrefix(entry.Name(), "."); {
		case err != nil:
			return err
		case hidden && entry.IsDir():
			return fs.SkipDir
		case !hidden && !entry.IsDir() && slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(path))):
			return r.addFile(path)
		}
		return nil
	})
	if err == nil && len(r.files) == before {
		return &source.Error{Path: folder, Message: "this folder holds no .yaml, .yml or .json file"}
	}
	return err
}
