package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// Disk opens any path that the user can type, which os.DirFS does not.
var Disk fs.StatFS = disk{}

type disk struct{}

func (disk) Open(name string) (fs.File, error)     { return os.Open(name) }
func (disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

// ReadText reads a file as UTF-8 with LF line ends, whichever way it was saved.
func ReadText(files fs.FS, name string) ([]byte, error) {
	raw, err := ReadRaw(files, name)
	if err != nil {
		return nil, err
	}
	return DecodeFile(name, raw)
}

// ReadRaw stops one byte past the limit, which is enough for DecodeFile to refuse.
func ReadRaw(files fs.FS, name string) ([]byte, error) {
	f, err := files.Open(name)
	if err != nil {
		return nil, FileError(name, err)
	}
	defer func() { _ = f.Close() }()
	raw, err := io.ReadAll(io.LimitReader(f, MaxFileSize+1))
	if err != nil {
		return nil, FileError(name, err)
	}
	return raw, nil
}

// FileError makes an Error of the failure to open or read a file.
func FileError(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return &Error{Path: name, Message: err.Error()}
}

// DecodeFile is Decode for the content of a file, which must be within MaxFileSize.
func DecodeFile(name string, raw []byte) ([]byte, error) {
	if len(raw) > MaxFileSize {
		return nil, &Error{Path: name, Message: fmt.Sprintf("the file is over the limit of %d MiB; split it", MaxFileSize>>20)}
	}
	text, line, err := Decode(raw)
	if err != nil {
		return nil, &Error{Path: name, Line: line, Message: err.Error()}
	}
	return text, nil
}
