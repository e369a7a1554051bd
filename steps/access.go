package steps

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

// exposeClouds puts a door before each fake, which lets an outside call in only
// between steps. The world cannot otherwise tell it from the operator's.
func (s *Session) exposeClouds() error {
	for _, kit := range s.worker.engine.options.Kits {
		provider, ok := s.scene.Member(kit.Name).(Provider)
		if !ok {
			continue
		}
		address, err := provider.URL()
		if err != nil {
			return err
		}
		target, err := url.Parse(address)
		if err != nil {
			return err
		}
		proxy := httputil.NewSingleHostReverseProxy(target)
		proxy.Transport = &http.Transport{DisableKeepAlives: true}
		door := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			s.meanwhile(func() { proxy.ServeHTTP(w, r) })
		}))
		s.stops = append(s.stops, door.Close)
		s.Clouds = append(s.Clouds, CloudAccess{Name: kit.Cloud, URL: door.URL})
	}
	return nil
}

// Expand fills in the ${NAME} variables of a text, as a step would.
func (s *Session) Expand(text string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.script.variables.Expand(text, func(value string) string { return value })
}
