package fakecloud

import (
	"net/http"
	"time"
)

// config holds all of a cloud's options, with no function left unset.
type config struct {
	Options
	HarnessOptions
	// observed is set if the user gave an OnChange.
	observed bool
}

func newConfig(opts Options, more HarnessOptions) config {
	c := config{opts, more, opts.OnChange != nil}
	if c.Now == nil {
		c.Now = time.Now
	}
	if c.OnCall == nil {
		c.OnCall = func(Call) {}
	}
	if c.OnChange == nil {
		c.OnChange = func(Change) {}
	}
	if c.CallerOf == nil {
		c.CallerOf = func(*Request) Caller { return Caller{} }
	}
	if c.Around == nil {
		c.Around = func(vendor http.Handler) http.Handler { return vendor }
	}
	return c
}
