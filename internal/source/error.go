// Package source reads the files that users write, and points at mistakes in them.
//
// Text is accepted as editors and shells save it: with a byte order mark, in UTF-16, or with any line ends.
// Every mistake that a user can mend is an [Error], which names the file and the line.
package source

import "fmt"

// Error is a mistake in a file.
type Error struct {
	Path string
	// Line is zero if the mistake concerns the whole file.
	Line    int
	Message string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Path + ": " + e.Message
	}
	return fmt.Sprintf("%s:%d: %s", e.Path, e.Line, e.Message)
}
