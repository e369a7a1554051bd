package fakecloud

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"

	"github.com/google/uuid"
)

// Random returns the next n bytes of a named stream that the seed fixes. Streams
// are independent, so one more token does not alter the next server's ID. Use it
// inside an operation.
func (v *Vendor) Random(stream string, n int) []byte {
	source, ok := v.streams[stream]
	if !ok {
		source = newStream(v.cloud.config.Seed, v.name+"/"+stream)
		v.streams[stream] = source
	}
	out := make([]byte, n)
	_, _ = source.Read(out) // It is documented never to fail.
	return out
}

// UUID returns the next version 4 UUID of a stream.
func (v *Vendor) UUID(stream string) string {
	id, _ := uuid.NewRandomFromReader(bytes.NewReader(v.Random(stream, 16))) // It needs just those 16 bytes.
	return id.String()
}

func newStream(seed uint64, name string) *rand.ChaCha8 {
	return rand.NewChaCha8(sha256.Sum256(fmt.Appendf(nil, "%d/%s", seed, name)))
}
