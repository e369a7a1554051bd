package cloud

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"
)

// Class says what kind of failure a call met.
type Class int

// The classes. Only Transient and Conflict are expected to pass by themselves.
const (
	Transient Class = iota
	Conflict
	NotFound
	Unauthorized
	Invalid
)

// Error is a failed cloud call.
type Error struct {
	// Op names the call, such as "create server".
	Op    string
	Class Class
	// Status is the HTTP status. Unset means that no usable reply came.
	Status int
	// Detail is the vendor's explanation, which may differ on each attempt.
	Detail string
	// RetryAfter is how long the vendor asked us to stay away. Unset means it did not ask.
	RetryAfter time.Duration
}

// Summary is the part of the message that stays the same from one attempt to the next.
func (e *Error) Summary() string {
	if e.Status == 0 {
		return e.Op + ": no usable reply"
	}
	return strings.TrimSpace(fmt.Sprintf("%s: %d %s", e.Op, e.Status, http.StatusText(e.Status)))
}

func (e *Error) Error() string {
	if e.Detail == "" || e.Detail == http.StatusText(e.Status) {
		return e.Summary()
	}
	return e.Summary() + ": " + e.Detail
}

func classify(status int, detail string) Class {
	switch status {
	case http.StatusNotFound:
		return NotFound
	case http.StatusConflict:
		return Conflict
	case http.StatusBadRequest, http.StatusUnprocessableEntity:
		return Invalid
	case http.StatusUnauthorized:
		return Unauthorized
	case http.StatusForbidden:
		// A spent quota is refused with the same status as a missing right.
		if strings.Contains(strings.ToLower(detail), "quota") {
			return Invalid
		}
		return Unauthorized
	default:
		return Transient
	}
}

// Is reports whether err is a cloud call's failure of that class.
func Is(err error, class Class) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && failure.Class == class
}

// IgnoreNotFound returns err, or nil if it says that the resource does not exist.
func IgnoreNotFound(err error) error {
	if Is(err, NotFound) {
		return nil
	}
	return err
}

// Says reports whether err is a cloud call's failure whose explanation contains text, in any case.
func Says(err error, text string) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && strings.Contains(strings.ToLower(failure.Detail), strings.ToLower(text))
}

// Refused reports whether the cloud itself turned the call down. After any
// other failure a write may have taken effect.
func Refused(err error) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && failure.Status != 0 && failure.Status != http.StatusBadGateway && failure.Status != http.StatusGatewayTimeout
}
