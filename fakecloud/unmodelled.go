package fakecloud

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// Unmodelled refuses a request that the vendor may well accept, but that the fake
// cannot carry out. It is a 501 and is marked in the call log, because a refusal in
// the vendor's manner would blame the caller, and a success would hide that nothing happened.
func Unmodelled(format string, args ...any) error {
	return &Error{
		Status: http.StatusNotImplemented, Message: "the fake cloud does not model " + fmt.Sprintf(format, args...), unmodelled: true,
	}
}

// Without returns a handler that refuses, as Unmodelled, a JSON body that sets any of the
// fields. A dot leads into an object, or into each element of a list: "interfaces.ipv6".
// Null, false, zero and empty values count as unset, since SDKs send them unasked.
func (handle Handler) Without(fields ...string) Handler {
	return func(r *Request) (Reply, error) {
		var body any
		_ = json.Unmarshal(r.Payload, &body) // The handler refuses a body that is not JSON.
		for _, field := range fields {
			if isSet(body, strings.Split(field, ".")) {
				return Reply{}, Unmodelled("the field %s", field)
			}
		}
		return handle(r)
	}
}

func isSet(value any, path []string) bool {
	switch value := value.(type) {
	case []any:
		return slices.ContainsFunc(value, func(element any) bool { return isSet(element, path) })
	case map[string]any:
		if len(path) > 0 {
			return isSet(value[path[0]], path[1:])
		}
		for _, member := range value {
			if isSet(member, nil) {
				return true
			}
		}
		return false
	}
	return len(path) == 0 && !slices.Contains([]any{nil, false, 0.0, ""}, value)
}
