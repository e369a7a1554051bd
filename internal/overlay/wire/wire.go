//go:build go1.24

// Package wire is the protocol between the harness and a program from "seatrial build".
//
// The two take turns on one socket. The harness sends some frames and then [Run]. The program runs
// until no goroutine can, and sends some frames and then [Rest]. It then stands still until the next Run.
//
// This package is compiled into the program too, so it uses only the standard library of Go 1.24.
package wire

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"time"
)

// Version changes with the protocol, and with whatever else a harness assumes of the program.
const Version = 1

// Descriptor is the number of the socket in the program.
const Descriptor = 3

// ReconcileHeader is on each HTTP request that a reconcile makes. It has the ID of its [Begin], and
// after a space the file and line in the provider's module from which the request comes, if that is known.
const ReconcileHeader = "Seatrial-Reconcile"

// MaxData bounds a frame, so that a stream that has gone wrong is not taken for a huge one.
const MaxData = 1 << 28

// Kind says what a frame means.
type Kind byte

// The program sends these. It waits for an [Answer] to Dial, Begin and CachedRead.
const (
	// Hello is the first frame, and keeps its form in every version. Its ID is the [Version].
	Hello Kind = 'H'
	// Rest ends the program's turn, with [Times].
	Rest Kind = 'R'
	// Dial opens the connection ID to the address in the data. An answer with data refuses it.
	Dial Kind = 'O'
	// Listen says that the program accepts connections on the port in the data.
	Listen Kind = 'L'
	// Lookup says that it has looked up the host in the data.
	Lookup Kind = 'N'
	// Begin asks to begin the reconcile ID, which is for a [Subject].
	Begin Kind = 'B'
	// End gives the [Outcome] of the reconcile ID.
	End Kind = 'E'
	// CachedRead asks whether a [Read] from the cache is to fail. An answer with data is the API server's Status.
	CachedRead Kind = 'K'
)

// The harness sends these.
const (
	// Run ends the harness's turn, with [Orders].
	Run Kind = 'G'
	// Answer replies to the frame with the same ID.
	Answer Kind = 'A'
	// Connect opens the connection ID to the port in the data.
	Connect Kind = 'T'
	// Quit makes the program write its coverage and exit.
	Quit Kind = 'Q'
)

// Both send these, about the connection ID. The IDs that the program chooses are even, and the harness's odd.
const (
	Data  Kind = 'D'
	Close Kind = 'C'
)

// Frame is one message.
type Frame struct {
	Kind Kind
	ID   uint32
	Data []byte
}

const headSize = 9

// Append adds the frame to a stream.
func (f Frame) Append(stream []byte) []byte {
	stream = append(stream, byte(f.Kind))
	stream = binary.LittleEndian.AppendUint32(stream, f.ID)
	stream = binary.LittleEndian.AppendUint32(stream, uint32(len(f.Data)))
	return append(stream, f.Data...)
}

// Next reads one frame.
func Next(stream io.Reader) (Frame, error) {
	var head [headSize]byte
	if _, err := io.ReadFull(stream, head[:]); err != nil {
		return Frame{}, err
	}
	size := binary.LittleEndian.Uint32(head[5:])
	if size > MaxData {
		return Frame{}, fmt.Errorf("a frame of %d bytes is over the limit", size)
	}
	f := Frame{Kind: Kind(head[0]), ID: binary.LittleEndian.Uint32(head[1:]), Data: make([]byte, size)}
	_, err := io.ReadFull(stream, f.Data)
	return f, err
}

// Orders say how the program is to run. Times are in nanoseconds since 1970.
type Orders struct {
	// Until is how far it may move its clock from timer to timer. It stops at the first instant at which it has a frame to send.
	Until int64
	// Seed seeds its random choices for this turn.
	Seed uint64
	// AskReads makes it send CachedRead.
	AskReads bool
}

// Times are the program's clock at rest, and its next timer or zero.
type Times struct{ Now, Next int64 }

// Subject is what a reconcile is for. Kind is empty for a controller that was not made by the builder.
type Subject struct{ Controller, Group, Kind, Namespace, Name string }

// Outcome is how a reconcile ended. Panic holds the value and the place, and PanicSite the place alone.
type Outcome struct {
	RequeueAfter time.Duration
	Failed       bool
	Error, Panic string
	PanicSite    string
}

// Read is a read from the cache, by the reconcile with an ID.
type Read struct {
	Reconcile   uint32
	Group, Kind string
}

// Numbers are the payloads that every turn has, which are sent in binary.
type Numbers interface{ Orders | Times }

// Pack encodes numbers.
func Pack[T Numbers](numbers T) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, numbers) // Each has a fixed size.
	return data
}

// Unpack decodes what Pack gave.
func Unpack[T Numbers](data []byte) (numbers T, err error) {
	_, err = binary.Decode(data, binary.LittleEndian, &numbers)
	return numbers, err
}

// Record is a payload with text in it, which is sent as JSON.
type Record interface{ Subject | Outcome | Read }

// Encode encodes a record.
func Encode[T Record](record T) []byte {
	data, _ := json.Marshal(record) // None has a field that could fail.
	return data
}

// Decode decodes what Encode gave.
func Decode[T Record](data []byte) (record T, err error) {
	err = json.Unmarshal(data, &record)
	return record, err
}
