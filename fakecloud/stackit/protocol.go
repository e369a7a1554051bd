package stackit

import (
	"cmp"
	"encoding/json"
	"strconv"
)

var protocolNumbers = map[string]uint8{
	"ah": 51, "dccp": 33, "egp": 8, "esp": 50, "gre": 47, "icmp": 1, "igmp": 2, "ipip": 4,
	"ipv6-encap": 41, "ipv6-frag": 44, "ipv6-icmp": 58, "ipv6-nonxt": 59, "ipv6-opts": 60, "ipv6-route": 43,
	"ospf": 89, "pgm": 113, "rsvp": 46, "sctp": 132, "tcp": 6, "udp": 17, "udplite": 136, "vrrp": 112,
}

// protocol is the form in a reply. Zero means any protocol.
type protocol struct {
	Name   string `json:"name,omitempty"`
	Number uint8  `json:"number"`
}

// UnmarshalJSON takes the form of a reply or of a request, since someone who
// creates or changes a rule may write either.
func (p *protocol) UnmarshalJSON(doc []byte) (err error) {
	var object struct{ Name, Number scalarProtocol }
	scalar := scalarProtocol(doc)
	if json.Unmarshal(doc, &object) == nil {
		scalar = cmp.Or(object.Name, object.Number)
	}
	*p, err = scalar.resolve()
	return err
}

// scalarProtocol is the form in a request, as raw JSON: a name or a number.
type scalarProtocol string

// UnmarshalJSON keeps the text for resolve.
func (s *scalarProtocol) UnmarshalJSON(doc []byte) error {
	*s = scalarProtocol(doc)
	return nil
}

func (s scalarProtocol) resolve() (protocol, error) {
	if s == "" || s == "null" {
		return protocol{}, nil
	}
	number, err := strconv.ParseUint(string(s), 10, 8)
	isNumber := err == nil
	for name, known := range protocolNumbers {
		if string(s) == strconv.Quote(name) || isNumber && uint8(number) == known {
			return protocol{name, known}, nil
		}
	}
	if !isNumber {
		return protocol{}, invalid("protocol must be a known name or a number from 0 to 255, not %s", s)
	}
	return protocol{Number: uint8(number)}, nil
}
