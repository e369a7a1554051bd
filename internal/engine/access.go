package engine

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
)

// CloudAccess is how another program reaches one of a Session's fakes.
type CloudAccess struct {
	Name, URL string
}

// exposeClouds puts a proxy before each fake, which lets an outside call in only
// between steps. The world cannot otherwise tell it from the operator's.
func (s *Session) exposeClouds() error {
	for _, definition := range s.scene.World.Blueprint.Clouds {
		address, err := s.scene.World.Cloud.Fake(definition.Name).URL()
		if err != nil {
			return err
		}
		target, err := url.Parse(address)
		if err != nil {
			return err
		}
		proxy := httputil.NewSingleHostReverseProxy(target)
		proxy.Transport = &http.Transport{DisableKeepAlives: true}
		front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			s.betweenSteps(func() { proxy.ServeHTTP(w, r) })
		}))
		s.stops = append(s.stops, front.Close)
		s.Clouds = append(s.Clouds, CloudAccess{Name: definition.Name, URL: front.URL})
	}
	return nil
}

// Expand fills in the ${NAME} variables of a text, as a step would.
func (s *Session) Expand(text string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.scene.Script.Variables.Expand(text, func(value string) string { return value })
}
