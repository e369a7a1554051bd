package gateway

import "time"

// Set holds the gateways of one scenario: that of the management cluster, and
// one for each other API server that the scenario has used. It is a loop.Participant.
type Set struct {
	// Home leads to the management cluster.
	Home *Gateway

	all  []*Gateway
	open func(site string) (*Gateway, error)
}

// NewSet opens the management cluster's gateway. The function opens one by its site.
func NewSet(open func(site string) (*Gateway, error)) (*Set, error) {
	s := &Set{open: open}
	home, err := s.Site("")
	s.Home = home
	return s, err
}

// Site returns the gateway to an API server, and first opens it if need be.
func (s *Set) Site(name string) (*Gateway, error) {
	for _, g := range s.all {
		if g.Site == name {
			return g, nil
		}
	}
	g, err := s.open(name)
	if err != nil {
		return nil, err
	}
	s.all = append(s.all, g)
	return g, nil
}

// All returns the gateways that are open, the management cluster's first.
func (s *Set) All() []*Gateway { return s.all }

// Recover lifts every fault and lag.
func (s *Set) Recover() {
	for _, g := range s.all {
		g.Faults.Lift()
		g.View.LiftLags()
	}
}

// Deliver lets the late changes arrive that are due.
func (s *Set) Deliver() error {
	for _, g := range s.all {
		g.View.arriveBy(g.options.Now())
	}
	return nil
}

// NextDue returns when the next late change arrives.
func (s *Set) NextDue() (earliest time.Time, found bool) {
	for _, g := range s.all {
		for _, late := range g.View.pending {
			if !found || late.arrives.Before(earliest) {
				earliest, found = late.arrives, true
			}
		}
	}
	return earliest, found
}
