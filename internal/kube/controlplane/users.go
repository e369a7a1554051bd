package controlplane

import (
	"bytes"
	"crypto/rand"
	"encoding/csv"
	"errors"
	"net/http"
	"net/url"
	"os"

	"k8s.io/client-go/rest"
)

const administrator = "admin"

// issueTokens writes the API server's file of users. With client certificates it would verify one at every request.
func (p *Plane) issueTokens(users []string) (path string, err error) {
	p.tokens = map[string]string{administrator: rand.Text()}
	rows := [][]string{{p.tokens[administrator], administrator, "", "system:masters"}}
	for _, name := range users {
		p.tokens[name] = rand.Text()
		rows = append(rows, []string{p.tokens[name], name, ""})
	}
	var file bytes.Buffer
	path = p.sandbox.path("tokens.csv")
	return path, errors.Join(csv.NewWriter(&file).WriteAll(rows), os.WriteFile(path, file.Bytes(), 0o600))
}

// User gives the configuration of one of Options.Users. Like Config, it has no rate limit and no proxy.
func (p *Plane) User(name string) *rest.Config {
	server := p.envtest.APIServer.SecureServing
	return &rest.Config{
		Host: server.URL("https", "/").String(), TLSClientConfig: rest.TLSClientConfig{CAData: server.CA}, BearerToken: p.tokens[name],
		QPS: -1, Proxy: func(*http.Request) (*url.URL, error) { return nil, nil },
	}
}
