package feature

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxFileSize bounds a feature file and each file that it names.
const maxFileSize = 4 << 20

// disk opens any path that the user can type, which os.DirFS does not.
type disk struct{}

func (disk) Open(name string) (fs.File, error)     { return os.Open(name) }
func (disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

func orDisk(files fs.FS) fs.FS {
	if files == nil {
		return disk{}
	}
	return files
}

// read stops one byte past the limit, which is enough for decode to refuse.
func read(files fs.FS, name string) ([]byte, error) {
	f, err := files.Open(name)
	if err != nil {
		return nil, fileError(name, err)
	}
	defer func() { _ = f.Close() }()
	raw, err := io.ReadAll(io.LimitReader(f, maxFileSize+1))
	if err != nil {
		return nil, fileError(name, err)
	}
	return raw, nil
}

func fileError(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return &Error{Path: name, Message: err.Error()}
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func decode(name string, raw []byte) ([]byte, error) {
	if len(raw) > maxFileSize {
		return nil, &Error{Path: name, Message: fmt.Sprintf("the file is over the limit of %d MiB; split it", maxFileSize>>20)}
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	if err != nil {
		return nil, fileError(name, err)
	}
	text = []byte(lineEnds.Replace(string(text)))
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return nil, &Error{Path: name, Line: number, Message: "this is not UTF-8 text; save the file with the encoding UTF-8"}
		}
		if bytes.IndexByte(line, 0x1b) >= 0 {
			return nil, &Error{Path: name, Line: number, Message: "this line holds a terminal's colour codes; remove them"}
		}
	}
	return text, nil
}
