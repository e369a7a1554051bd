package standalone

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/seatrial/seatrial/fakecloud"
)

const controlPrefix = "/seatrial/"

func (s *server) control() http.Handler {
	mux := http.NewServeMux()
	for pattern, handle := range map[string]func(*http.Request) (fakecloud.Reply, error){
		"GET env":        s.showVariables,
		"GET resources":  s.listResources,
		"POST resources": s.createResource,
		"PATCH resources/{cloud}/{resource}/{id...}":  s.changeResource,
		"DELETE resources/{cloud}/{resource}/{id...}": s.deleteResource,
		"GET calls":     s.log.list,
		"DELETE calls":  s.log.clear,
		"POST faults":   s.injectFault,
		"DELETE faults": s.liftFaults,
		"POST delays":   s.setDelay,
	} {
		mux.HandleFunc(strings.Replace(pattern, " ", " "+controlPrefix, 1), func(w http.ResponseWriter, r *http.Request) {
			r.Body = http.MaxBytesReader(w, r.Body, fakecloud.MaxBodyBytes)
			// Only requests move the cloud on, so it has no goroutine of its own.
			s.cloud.Advance()
			reply, err := handle(r)
			if err != nil {
				reply = refusal(err)
			}
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(reply.Status)
			_, _ = w.Write(reply.Body) // A caller who has left needs no reply.
		})
	}
	// The API asks for no credentials, so a web page must not be able to reach it through the user's browser.
	return http.NewCrossOriginProtection().Handler(mux)
}

var done = fakecloud.Reply{Status: http.StatusNoContent}

func refusal(err error) fakecloud.Reply {
	status := http.StatusBadRequest
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		status, err = http.StatusRequestEntityTooLarge, fmt.Errorf("the body is over the limit of %d bytes", fakecloud.MaxBodyBytes)
	} else if errors.Is(err, errNoResource) {
		status = http.StatusNotFound
	}
	return fakecloud.JSON(status, map[string]string{"error": err.Error()})
}

// showVariables goes by the request's host, which is right also behind a container's mapped port.
func (s *server) showVariables(r *http.Request) (fakecloud.Reply, error) {
	return fakecloud.JSON(http.StatusOK, s.variables("http://"+r.Host)), nil
}

// decode refuses an unknown field, so that a typing mistake is never ignored.
func decode[T any](r *http.Request) (body T, err error) {
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	if err = decoder.Decode(&body); errors.Is(err, io.EOF) {
		err = errors.New("the body must be a JSON object")
	}
	return body, err
}

// oneOf finds a word in any letter case. An empty one and * give the zero value, which stands for any.
func oneOf[T ~string](field, word string, choices []T) (T, error) {
	if word == "" || word == "*" {
		return "", nil
	}
	i := slices.IndexFunc(choices, func(choice T) bool { return strings.EqualFold(string(choice), word) })
	if i < 0 {
		return "", fmt.Errorf("%s is %q, and must be one of %q", field, word, choices)
	}
	return choices[i], nil
}
