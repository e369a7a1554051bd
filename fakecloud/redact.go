package fakecloud

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"
)

const redacted = "[redacted]"

// loggable returns a body as the call log keeps it. It needs the lock.
func (c *Cloud) loggable(body []byte, contentType string, secretKeys []string) json.RawMessage {
	if len(body) == 0 {
		return nil
	}
	tree, ok := parseBody(body, contentType)
	if !ok {
		return mustMarshal(fmt.Sprintf("%d bytes, not JSON", len(body)))
	}
	return mustMarshal(c.redact(tree, secretKeys))
}

func parseBody(body []byte, contentType string) (tree any, ok bool) {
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

func (c *Cloud) redact(tree any, secretKeys []string) any {
	switch node := tree.(type) {
	case string:
		return c.mask(node)
	case []any:
		for i := range node {
			node[i] = c.redact(node[i], secretKeys)
		}
	case map[string]any:
		for key, value := range node {
			// Go's decoder ignores the case of keys, so the fakes do too.
			isSecret := slices.ContainsFunc(secretKeys, func(k string) bool { return strings.EqualFold(k, key) })
			if isSecret && value != nil && value != "" {
				node[key] = redacted
			} else {
				node[key] = c.redact(value, secretKeys)
			}
		}
	}
	return tree
}

// mask hides the cloud's credentials, wherever a caller has put them.
func (c *Cloud) mask(text string) string {
	if len(text) < minSecretLength {
		return text
	}
	for _, secret := range c.secrets {
		text = strings.ReplaceAll(text, secret, redacted)
	}
	return text
}

// minSecretLength keeps ordinary words from being taken for credentials.
const minSecretLength = 8

// AddSecret records a credential for Cloud.Secrets and keeps it out of the call
// log. One of fewer than 8 bytes is ignored. Use it inside an operation.
func (v *Vendor) AddSecret(secret string) {
	if c := v.cloud; len(secret) >= minSecretLength && !slices.Contains(c.secrets, secret) {
		c.secrets = append(c.secrets, secret)
	}
}

// DropSecret undoes AddSecret, for a credential that no longer works.
func (v *Vendor) DropSecret(secret string) { v.cloud.secrets = without(v.cloud.secrets, secret) }
