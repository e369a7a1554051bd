package trace

import (
	"cmp"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"fmt"
	"os"
	"slices"
	"sync"
)

// archive holds the old entries of a long trace in a temporary file. The zero value works, and it is safe for concurrent use.
//
// Entries are unmasked, so the file loses its name before anything is written, and is encrypted with a key that
// only this process has. Reports read a trace after its world has closed, so the garbage collector closes the file.
type archive struct {
	mu     sync.Mutex
	codec  codec
	cipher cipher.AEAD
	file   *os.File
	size   int64
	// err is the first failure to read a block.
	err error
}

// block says where some consecutive entries are.
type block struct {
	// first is the position of the first in the trace.
	first, count int
	types        []Type

	offset int64
	size   int
	// unwritten holds the block if the file could not. A full disk must not change a verdict.
	unwritten []byte
}

// put stores some entries, the first of which has the given position.
func (a *archive) put(first int, entries []*Entry) block {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.cipher == nil {
		a.cipher, a.file = newCipher(), newNamelessFile()
	}
	encoded, err := a.codec.encode(entries)
	a.noteFailure(err)
	sealed := a.cipher.Seal(nil, nil, encoded, nil)
	b := block{first: first, count: len(entries), offset: a.size, size: len(sealed)}
	for _, e := range entries {
		if !slices.Contains(b.types, e.Type) {
			b.types = append(b.types, e.Type)
		}
	}
	if _, err := a.file.WriteAt(sealed, a.size); err != nil {
		b.unwritten = sealed
	} else {
		a.size += int64(len(sealed))
	}
	return b
}

// get returns copies of the entries of a block, or none if they cannot be read.
func (a *archive) get(b block) []*Entry {
	a.mu.Lock()
	defer a.mu.Unlock()
	entries, err := a.read(b)
	a.noteFailure(err)
	return entries
}

func (a *archive) read(b block) ([]*Entry, error) {
	sealed := b.unwritten
	if sealed == nil {
		sealed = make([]byte, b.size)
		if _, err := a.file.ReadAt(sealed, b.offset); err != nil {
			return nil, err
		}
	}
	encoded, err := a.cipher.Open(nil, nil, sealed, nil)
	if err != nil {
		return nil, err
	}
	return a.codec.decode(encoded)
}

func (a *archive) noteFailure(err error) {
	if err != nil {
		a.err = cmp.Or(a.err, fmt.Errorf("lost part of the trace, which was in a temporary file; check the disk of %s, or set TMPDIR: %w", os.TempDir(), err))
	}
}

func (a *archive) failure() error {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.err
}

func newCipher() cipher.AEAD {
	key := make([]byte, 32)
	// None of these can fail for a key of this size.
	_, _ = rand.Read(key)
	blocks, _ := aes.NewCipher(key)
	sealer, _ := cipher.NewGCMWithRandomNonce(blocks)
	return sealer
}

// newNamelessFile returns nil if there can be no such file. Every write to that fails.
func newNamelessFile() *os.File {
	file, err := os.CreateTemp("", "seatrial-trace-")
	if err != nil {
		return nil
	}
	if err := os.Remove(file.Name()); err != nil {
		_ = file.Close() // It is empty.
		return nil
	}
	return file
}
