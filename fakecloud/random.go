package fakecloud

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
)

// Random returns the next n bytes of a named stream that the seed fixes. Streams
// are independent, so one more token does not alter the next server's ID. Use it
// inside an operation.
func (v *Vendor) Random(stream string, n int) []byte {
	source, ok := v.streams[stream]
	if !ok {
		source = v.cloud.newStream(v.name + "/" + stream)
		v.streams[stream] = source
	}
	out := make([]byte, n)
	_, _ = source.Read(out) // documented never to fail
	return out
}

// UUID returns the next version 4 UUID of a stream.
func (v *Vendor) UUID(stream string) string {
	b := v.Random(stream, 16)
	b[6] = b[6]&0x0f | 0x40
	b[8] = b[8]&0x3f | 0x80
	h := hex.EncodeToString(b)
	return h[:8] + "-" + h[8:12] + "-" + h[12:16] + "-" + h[16:20] + "-" + h[20:]
}

func (c *Cloud) newStream(name string) *rand.ChaCha8 {
	return rand.NewChaCha8(sha256.Sum256(fmt.Appendf(nil, "%d/%s", c.opts.Seed, name)))
}
