package feature

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/seatrial/seatrial/internal/plaintext"
)

const maxFileSize = plaintext.MaxFeatureSize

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

func decode(name string, raw []byte) ([]byte, error) {
	if len(raw) > maxFileSize {
		return nil, &Error{Path: name, Message: fmt.Sprintf("the file is over the limit of %d MiB; split it", maxFileSize>>20)}
	}
	text, line, err := plaintext.Decode(raw)
	if err != nil {
		return nil, &Error{Path: name, Line: line, Message: err.Error()}
	}
	return text, nil
}
