package cluster

import (
	"context"
	"slices"
	"strings"

	"github.com/seatrial/seatrial/operator/linode/internal/edgedns"
)

// akamaiDNS is the dnsProvider for a zone in Edge DNS. There all the records of a name and type are one record
// set, which can only be written whole. So each write carries the values that others have put there, as they were read.
type akamaiDNS struct {
	api  *edgedns.Client
	name dnsName
	// sets has those that exist, by type.
	sets map[string]edgedns.RecordSet
}

func (d *akamaiDNS) read(ctx context.Context) (found zone, err error) {
	d.sets = map[string]edgedns.RecordSet{}
	for _, recordType := range []string{typeTXT, typeA, typeAAAA, typeCNAME} {
		if recordType == typeCNAME && len(d.sets) > 0 {
			break // A name with a CNAME can have no other record.
		}
		set, err := d.api.RecordSet(ctx, d.name.domain, d.name.String(), recordType)
		if err != nil {
			return zone{}, err
		}
		if set == nil {
			continue
		}
		d.sets[recordType] = *set
		for _, value := range set.Values {
			found.records = append(found.records, akamaiRecord(recordType, value))
		}
	}
	found.exists = len(d.sets) > 0
	if !found.exists {
		found.exists, err = d.api.HasZone(ctx, d.name.domain)
	}
	return found, err
}

// akamaiRecord reads a value of a record set. A text is in quotes, and a long one in several parts.
func akamaiRecord(recordType, value string) record {
	return newRecord(0, recordType, strings.ReplaceAll(strings.Trim(value, `"`), `" "`, ""))
}

func (d *akamaiDNS) add(ctx context.Context, r record) error {
	set, exists := d.sets[r.recordType]
	write := d.api.Replace
	if !exists {
		set, write = edgedns.RecordSet{Name: d.name.String(), Type: r.recordType, TTL: d.name.ttl}, d.api.Create
	}
	value := r.target
	if r.recordType == typeTXT {
		value = `"` + value + `"`
	}
	set.Values = append(set.Values, value)
	d.sets[r.recordType] = set
	return write(ctx, d.name.domain, set)
}

func (d *akamaiDNS) remove(ctx context.Context, r record) error {
	set := d.sets[r.recordType]
	i := slices.IndexFunc(set.Values, func(value string) bool { return akamaiRecord(r.recordType, value) == r })
	if i < 0 {
		return nil
	}
	set.Values = slices.Delete(set.Values, i, i+1)
	if len(set.Values) == 0 {
		delete(d.sets, r.recordType)
		return d.api.Delete(ctx, d.name.domain, set)
	}
	d.sets[r.recordType] = set
	return d.api.Replace(ctx, d.name.domain, set)
}
