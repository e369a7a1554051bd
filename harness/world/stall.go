package world

import (
	"bytes"
	"fmt"
	"net/http"
)

// timedOut returns an error if a reply says that the control plane itself ran out of time. Passed on, such
// a reply would be a fault that the scenario never asked for. An outside operator answers for its own webhooks.
func timedOut(response *http.Response, reply []byte, outside bool) error {
	says := func(text string) bool { return bytes.Contains(reply, []byte(text)) }
	switch {
	case response.StatusCode < http.StatusInternalServerError, response.Header[ownHeader] != nil, says("denied the request"), outside && says("webhook"):
		return nil
	case response.StatusCode == http.StatusGatewayTimeout, says(`"ServerTimeout"`), says("etcdserver: request timed out"), says("context deadline exceeded"):
		return fmt.Errorf("the control plane timed out, so the machine is stalled or too slow: %.300s", reply)
	}
	return nil
}
