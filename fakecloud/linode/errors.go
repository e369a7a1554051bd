package linode

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/seatrial/seatrial/fakecloud"
)

var usualReasons = map[int]string{
	http.StatusUnauthorized:        "Invalid Token",
	http.StatusForbidden:           "Unauthorized",
	http.StatusNotFound:            "Not found",
	http.StatusTooManyRequests:     "Too many requests",
	http.StatusInternalServerError: "Please try again",
}

func usual(status int) error { return &fakecloud.Error{Status: status, Message: usualReasons[status]} }

// invalid is the refusal for bad input and for conflicts alike. The field may be empty.
func invalid(field, format string, args ...any) error {
	return &fakecloud.Error{Status: http.StatusBadRequest, Field: field, Message: fmt.Sprintf(format, args...)}
}

func overQuota(kind fakecloud.Kind, e *fakecloud.Error) {
	e.Status, e.Message = http.StatusBadRequest, fmt.Sprintf("Account limit reached for %s. Please open a support ticket.", kind)
}

func refuse(e *fakecloud.Error) fakecloud.Reply {
	type reason struct {
		Reason string `json:"reason"`
		Field  string `json:"field,omitempty"`
	}
	return fakecloud.JSON(e.Status, map[string][]reason{"errors": {{e.Message, e.Field}}})
}

func oneOf(field, value string, allowed ...string) error {
	if !slices.Contains(allowed, value) {
		return invalid(field, "Must be one of %s", strings.Join(allowed, ", "))
	}
	return nil
}

func between(field string, value, least, most int) error {
	if value < least || value > most {
		return invalid(field, "Must be %d-%d", least, most)
	}
	return nil
}
