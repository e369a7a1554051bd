package secrets

import (
	"encoding/binary"
	"math/bits"
)

// The sizes of pieces, in bytes of normalized text.
const (
	// shortest keeps ordinary words from being taken for secrets.
	shortest = 8
	// keyPiece is how much of a random key gives it away. No other text has so much of one by chance.
	keyPiece = 16
	// textPiece is the same for a script or a configuration, which shares names and URLs with honest messages.
	textPiece = 64
)

// extent says when something applies to a piece.
type extent uint8

const (
	never extent = iota
	// unlessShown excepts a piece that the scenario's own objects have in the clear.
	unlessShown
	always
)

// rule says what to do about a piece.
type rule struct {
	// origin names the secret for a person.
	origin *string
	// alarm says when the piece breaks the invariant, and hide when reports leave it out.
	alarm, hide extent
}

// quietly returns the rule without its alarm.
func (r rule) quietly() rule {
	r.alarm = never
	return r
}

const filterBits = 18

// index holds the pieces of secrets.
type index struct {
	rules map[string]rule
	// sizes holds, by their first eight bytes, the sizes that pieces have: bit 0 for one byte, and so on.
	sizes map[uint64]uint64
	// filter has a bit set for each key of sizes. It spares most bytes of a text a look into the map.
	filter [1 << filterBits / 64]uint64
}

func newIndex() *index { return &index{rules: map[string]rule{}, sizes: map[uint64]uint64{}} }

func filterSlot(head uint64) (word int, bit uint64) {
	const goldenRatio = 0x9e3779b97f4a7c15
	hash := head * goldenRatio >> (64 - filterBits)
	return int(hash / 64), 1 << (hash % 64)
}

// add takes in the pieces of a text that begin every stride bytes, and its last one. A text shorter than size is one piece.
func (x *index) add(text string, size, stride int, r rule) {
	normal := normalize(text)
	if len(normal) < shortest {
		return
	}
	size = min(size, len(normal))
	for at := 0; at+size < len(normal); at += min(stride, size/2) {
		x.addPiece(normal[at:at+size], r)
	}
	x.addPiece(normal[len(normal)-size:], r)
}

// ellipsis ends a value that a failure message has cut short.
const ellipsis = "…"

// addBeginnings takes in what is left of a text that has been cut too short to hold one of its pieces.
func (x *index) addBeginnings(text string, r rule) {
	normal := normalize(text[:min(len(text), 4*textPiece)])
	for size := shortest - len(ellipsis); size < min(len(normal), textPiece); size++ {
		piece := normal[:size] + ellipsis
		x.addPiece(piece[max(len(piece)-textPiece, 0):], r)
	}
}

// addPiece gives a piece that several secrets share the strictest of their rules.
func (x *index) addPiece(piece string, r rule) {
	if known, ok := x.rules[piece]; ok {
		if known.alarm >= r.alarm {
			r.origin, r.alarm = known.origin, known.alarm
		}
		r.hide = max(r.hide, known.hide)
	}
	x.rules[piece] = r
	head := binary.LittleEndian.Uint64([]byte(piece[:shortest]))
	x.sizes[head] |= 1 << (len(piece) - 1)
	word, bit := filterSlot(head)
	x.filter[word] |= bit
}

// find reports each piece in a normalized text.
func (x *index) find(normal []byte, found func(span, rule)) {
	for at := 0; at+shortest <= len(normal); at++ {
		head := binary.LittleEndian.Uint64(normal[at:])
		if word, bit := filterSlot(head); x.filter[word]&bit == 0 {
			continue
		}
		for sizes := x.sizes[head]; sizes != 0; sizes &= sizes - 1 {
			end := at + bits.TrailingZeros64(sizes) + 1
			if end > len(normal) {
				break
			}
			if r, ok := x.rules[string(normal[at:end])]; ok {
				found(span{at, end}, r)
			}
		}
	}
}
