package fakecloud

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"
)

const redacted = "[redacted]"

// redactor takes the secrets out of one call.
type redactor struct {
	secrets []string
	// secretKeys and secretBodies are those of the call's Service.
	secretKeys   []string
	secretBodies bool
}

// body returns a body as the call log keeps it.
func (r redactor) body(body []byte, contentType string) json.RawMessage {
	if len(body) == 0 {
		return nil
	}
	if r.secretBodies {
		return mustMarshal(fmt.Sprintf("%d bytes", len(body)))
	}
	tree, ok := parseBody(body, contentType)
	if !ok {
		return mustMarshal(fmt.Sprintf("%d bytes, not JSON", len(body)))
	}
	return mustMarshal(r.tree(tree))
}

func parseBody(body []byte, contentType string) (tree any, ok bool) {
	// User data that is sent as plain text may happen to be JSON, as Ignition's is, with no key that marks it as secret.
	if strings.HasPrefix(contentType, "text/plain") {
		return nil, false
	}
	if json.Valid(body) {
		decoder := json.NewDecoder(bytes.NewReader(body))
		decoder.UseNumber()
		err := decoder.Decode(&tree)
		return tree, err == nil
	}
	// curl labels broken JSON as a form too, and its secrets would become keys.
	if !strings.HasPrefix(contentType, "application/x-www-form-urlencoded") || bytes.ContainsAny(body, `{"`) {
		return nil, false
	}
	form, err := url.ParseQuery(string(body))
	fields := map[string]any{}
	for key := range form {
		fields[key] = form.Get(key)
	}
	return fields, err == nil
}

// tree edits decoded JSON in place.
func (r redactor) tree(tree any) any {
	switch node := tree.(type) {
	case string:
		return r.text(node)
	case []any:
		for i := range node {
			node[i] = r.tree(node[i])
		}
	case map[string]any:
		for key, value := range node {
			// Go's decoder ignores the case of keys, so the fakes do too.
			isSecret := slices.ContainsFunc(r.secretKeys, func(k string) bool { return strings.EqualFold(k, key) })
			if isSecret && value != nil && value != "" {
				node[key] = redacted
			} else {
				node[key] = r.tree(value)
			}
		}
	}
	return tree
}

// text hides the cloud's credentials, wherever a caller has put them.
func (r redactor) text(text string) string {
	if len(text) < minSecretLength {
		return text
	}
	for _, secret := range r.secrets {
		// A long run has thousands of tokens, and most texts are too short for any.
		if len(text) >= len(secret) {
			text = strings.ReplaceAll(text, secret, redacted)
		}
	}
	return text
}

// minSecretLength keeps ordinary words from being taken for credentials.
const minSecretLength = 8

// secretList holds a cloud's credentials. It has a lock of its own, since handlers add to it.
type secretList struct {
	mu      sync.Mutex
	secrets []string
}

func (l *secretList) add(secret string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(secret) >= minSecretLength && !slices.Contains(l.secrets, secret) {
		l.secrets = append(l.secrets, secret)
	}
}

func (l *secretList) drop(secret string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.secrets = without(l.secrets, secret)
}

func (l *secretList) all() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.secrets)
}
