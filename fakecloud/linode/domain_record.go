package linode

import (
	"cmp"
	"net/netip"
	"reflect"
	"slices"

	"github.com/seatrial/seatrial/fakecloud"
)

var allowedTTLs = []int{300, 3600, 7200, 14400, 28800, 57600, 86400, 172800, 345600, 604800, 1209600, 2419200}

type recordSpec struct {
	Type     string  `json:"type"`
	Name     string  `json:"name"`
	Target   string  `json:"target"`
	TTL      int     `json:"ttl_sec"`
	Priority int     `json:"priority"`
	Weight   int     `json:"weight"`
	Port     int     `json:"port"`
	Service  *string `json:"service"`
	Protocol *string `json:"protocol"`
	Tag      *string `json:"tag"`
}

type record struct {
	ID int `json:"id"`
	recordSpec
	stamps
}

func (a *API) serveRecords(account fakecloud.Router) {
	const kind, path = fakecloud.DNSRecord, "/domains/{domain}/records"
	a.records = fakecloud.NewTable(a.vendor, kind, fakecloud.Behaviour[record]{
		Summary: func(r *fakecloud.Item[record]) fakecloud.Summary {
			return fakecloud.Summary{Name: r.Data.Name, Address: r.Data.Target}
		},
		Derive: func(r *fakecloud.Item[record]) { r.Data.ID = idOf(r.Entry) },
		Input:  reflect.TypeFor[recordSpec](),
		Make: func(d fakecloud.Draft) (*fakecloud.Item[record], error) {
			return draftIn(d, a.domains, recordSpec{Type: "A", Name: d.Name, Target: "192.0.2.1"}, a.addRecord)
		},
	})
	parent := a.domainInPath()
	one := childByID(parent, a.records, "record")
	account.Handle("GET "+path, fakecloud.List, kind, listIn(parent, a.records, "name", "type", "target", "tag"))
	account.Handle("POST "+path, fakecloud.Create, kind, createIn(parent, noDefaults, a.addRecord))
	account.Handle("GET "+path+"/{record}", fakecloud.Get, kind, one.Then(show))
	account.Handle("PUT "+path+"/{record}", fakecloud.Update, kind, one.Then(a.updateRecord))
	account.Handle("DELETE "+path+"/{record}", fakecloud.Delete, kind, one.Then(remove))
}

// roundTTL keeps zero, which means the domain's default.
func roundTTL(seconds int) int {
	if seconds <= 0 {
		return 0
	}
	distance := func(ttl int) int { return max(ttl-seconds, seconds-ttl) }
	return slices.MinFunc(allowedTTLs, func(x, y int) int { return cmp.Compare(distance(x), distance(y)) })
}

func normaliseRecord(s *recordSpec) error {
	s.TTL = roundTTL(s.TTL)
	if s.Type == "A" || s.Type == "AAAA" {
		if ip, err := netip.ParseAddr(s.Target); err != nil || ip.Is4() != (s.Type == "A") {
			return invalid("target", "The target of an %s record must be an address of its family", s.Type)
		}
	}
	return cmp.Or(
		oneOf("type", s.Type, "A", "AAAA", "NS", "MX", "CNAME", "TXT", "SRV", "PTR", "CAA"),
		checkLength("name", s.Name, 0, 100), checkLength("target", s.Target, 1, 65535),
		between("priority", s.Priority, 0, 255), between("weight", s.Weight, 0, 65535), between("port", s.Port, 0, maxPort),
	)
}

func (a *API) addRecord(d *fakecloud.Item[domain], id int, spec recordSpec) (*fakecloud.Item[record], error) {
	if err := normaliseRecord(&spec); err != nil {
		return nil, err
	}
	return store(a, a.records, id, d.Entry, record{recordSpec: spec, stamps: a.newStamps()})
}

func (a *API) updateRecord(r *fakecloud.Request, it *fakecloud.Item[record]) (fakecloud.Reply, error) {
	return answer(it, update(a, r, &it.Data.recordSpec, &it.Data.stamps, func(s *recordSpec) error {
		if s.Type != it.Data.Type {
			return invalid("type", "The type of a record cannot be changed")
		}
		return normaliseRecord(s)
	}))
}
