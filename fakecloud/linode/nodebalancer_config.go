package linode

import (
	"cmp"
	"reflect"
	"regexp"
	"strconv"

	"github.com/seatrial/seatrial/fakecloud"
)

const (
	maxPort     = 65535
	udpProtocol = "udp"
)

var checkPathPattern = regexp.MustCompile(`^[a-zA-Z0-9/%?&=.-]*$`)

type configSpec struct {
	Port          int    `json:"port"`
	Protocol      string `json:"protocol"`
	ProxyProtocol string `json:"proxy_protocol"`
	Algorithm     string `json:"algorithm"`
	Stickiness    string `json:"stickiness"`
	Check         string `json:"check"`
	CheckInterval int    `json:"check_interval"`
	CheckTimeout  int    `json:"check_timeout"`
	CheckAttempts int    `json:"check_attempts"`
	CheckPath     string `json:"check_path"`
	CheckBody     string `json:"check_body"`
	// CheckPassive unset means true.
	CheckPassive *bool  `json:"check_passive"`
	CipherSuite  string `json:"cipher_suite"`
	UDPCheckPort int    `json:"udp_check_port"`
	// SSLCert and SSLKey are read only to be refused.
	SSLCert string `json:"ssl_cert,omitempty"`
	SSLKey  string `json:"ssl_key,omitempty"`
}

// balancerConfig is one port of a NodeBalancer.
type balancerConfig struct {
	ID             int `json:"id"`
	NodeBalancerID int `json:"nodebalancer_id"`
	configSpec
	NodesStatus struct {
		Up   int `json:"up"`
		Down int `json:"down"`
	} `json:"nodes_status"`
}

type configRequest struct {
	configSpec
	Nodes []nodeSpec `json:"nodes"`
}

func (a *API) serveBalancerConfigs(account fakecloud.Router) {
	const kind, path = fakecloud.LoadBalancerPort, "/nodebalancers/{nb}/configs"
	a.configs = fakecloud.NewTable(a.vendor, kind, fakecloud.Behaviour[balancerConfig]{
		Summary: func(c *fakecloud.Item[balancerConfig]) fakecloud.Summary {
			return fakecloud.Summary{Name: strconv.Itoa(c.Data.Port)}
		},
		Derive: a.deriveBalancerConfig,
		Input:  reflect.TypeFor[configRequest](),
		Make: func(d fakecloud.Draft) (*fakecloud.Item[balancerConfig], error) {
			port, _ := strconv.Atoi(d.Name) // any other name leaves the default port
			return draftIn(d, a.balancers, configRequest{configSpec: configSpec{Port: port, Protocol: "tcp"}}, a.addBalancerConfig)
		},
	})
	parent, one := a.balancerInPath(), a.configInPath()
	account.Handle("GET "+path, fakecloud.List, kind, listIn(parent, a.configs))
	account.Handle("POST "+path, fakecloud.Create, kind, createIn(parent, noDefaults, a.addBalancerConfig))
	account.Handle("GET "+path+"/{config}", fakecloud.Get, kind, one.Then(show))
	account.Handle("PUT "+path+"/{config}", fakecloud.Update, kind, one.Then(a.updateBalancerConfig))
	account.Handle("DELETE "+path+"/{config}", fakecloud.Delete, kind, one.Then(remove))
}

func (a *API) configInPath() fakecloud.Finder[balancerConfig] {
	return childByID(a.balancerInPath(), a.configs, "config")
}

func (a *API) deriveBalancerConfig(c *fakecloud.Item[balancerConfig]) {
	c.Data.ID, c.Data.NodeBalancerID = idOf(c.Entry), idOf(c.Parent())
	count := map[string]int{}
	for _, n := range a.nodes.ChildrenOf(c.Entry) {
		count[n.Data.Status]++
	}
	c.Data.NodesStatus.Up, c.Data.NodesStatus.Down = count["UP"], count["DOWN"]
}

// normaliseConfig fills in the defaults and checks the result.
func (a *API) normaliseConfig(self *fakecloud.Item[balancerConfig], s *configSpec) error {
	s.setDefaults()
	for _, other := range a.configs.ChildrenOf(self.Parent()) {
		if other != self && other.Data.Port == s.Port && other.Data.isUDP() == s.isUDP() {
			return invalid("port", "Port %d is already in use on this NodeBalancer", s.Port)
		}
	}
	return cmp.Or(between("port", s.Port, 1, maxPort), s.checkHealthCheck(), s.checkProtocol())
}

func (s *configSpec) isUDP() bool { return s.Protocol == udpProtocol }

func (s *configSpec) setDefaults() {
	s.Port, s.Protocol, s.ProxyProtocol = cmp.Or(s.Port, 80), cmp.Or(s.Protocol, "http"), cmp.Or(s.ProxyProtocol, "none")
	if s.isUDP() {
		s.Stickiness, s.CipherSuite, s.CheckPassive = cmp.Or(s.Stickiness, "session"), "none", new(false)
	} else if s.CipherSuite == "" || s.CipherSuite == "none" {
		s.CipherSuite = "recommended"
	}
	s.Algorithm, s.Stickiness = cmp.Or(s.Algorithm, "roundrobin"), cmp.Or(s.Stickiness, "none")
	s.Check, s.CheckPassive, s.UDPCheckPort = cmp.Or(s.Check, "none"), cmp.Or(s.CheckPassive, new(true)), cmp.Or(s.UDPCheckPort, 80)
	s.CheckInterval, s.CheckTimeout, s.CheckAttempts = cmp.Or(s.CheckInterval, 31), cmp.Or(s.CheckTimeout, 30), cmp.Or(s.CheckAttempts, 3)
}

func (s *configSpec) checkHealthCheck() error {
	switch {
	case s.CheckInterval <= s.CheckTimeout:
		return invalid("check_interval", "Must be greater than check_timeout, which is %d", s.CheckTimeout)
	case !checkPathPattern.MatchString(s.CheckPath):
		return invalid("check_path", "Must match %s", checkPathPattern)
	}
	return cmp.Or(
		oneOf("check", s.Check, "none", "connection", "http", "http_body"),
		between("check_timeout", s.CheckTimeout, 1, 30),
		between("check_attempts", s.CheckAttempts, 1, 30),
		between("udp_check_port", s.UDPCheckPort, 1, maxPort),
	)
}

func (s *configSpec) checkProtocol() error {
	switch {
	case s.ProxyProtocol != "none" && s.Protocol != "tcp":
		return invalid("proxy_protocol", "Needs the protocol tcp")
	case s.Protocol == "https":
		return fakecloud.Unmodelled("TLS on a NodeBalancer")
	case s.SSLCert != "" || s.SSLKey != "":
		return invalid("ssl_cert", "Only the protocol https takes ssl_cert and ssl_key")
	case s.isUDP():
		return cmp.Or(
			oneOf("algorithm", s.Algorithm, "roundrobin", "leastconn", "ring_hash"),
			oneOf("stickiness", s.Stickiness, "none", "session", "source_ip"),
		)
	}
	return cmp.Or(
		oneOf("protocol", s.Protocol, "http", "https", "tcp", udpProtocol),
		oneOf("proxy_protocol", s.ProxyProtocol, "none", "v1", "v2"),
		oneOf("algorithm", s.Algorithm, "roundrobin", "leastconn", "source"),
		oneOf("stickiness", s.Stickiness, "none", "table", "http_cookie"),
		oneOf("cipher_suite", s.CipherSuite, "recommended", "legacy"),
	)
}

func (a *API) addBalancerConfig(b *fakecloud.Item[nodeBalancer], id int, req configRequest) (*fakecloud.Item[balancerConfig], error) {
	c, err := store(a, a.configs, id, b.Entry, balancerConfig{configSpec: req.configSpec})
	if err == nil {
		err = a.normaliseConfig(c, &c.Data.configSpec)
	}
	for _, spec := range req.Nodes {
		if err == nil {
			_, err = a.addNode(c, 0, spec)
		}
	}
	return c, err
}

func (a *API) updateBalancerConfig(r *fakecloud.Request, c *fakecloud.Item[balancerConfig]) (fakecloud.Reply, error) {
	return answer(c, update(a, r, &c.Data.configSpec, nil, func(s *configSpec) error { return a.normaliseConfig(c, s) }))
}
