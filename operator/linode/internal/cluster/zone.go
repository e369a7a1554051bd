package cluster

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/linode/linodego/v2"

	"github.com/seatrial/seatrial/operator/internal/cloud"
	"github.com/seatrial/seatrial/operator/internal/phase"
	"github.com/seatrial/seatrial/operator/linode/api/v1alpha2"
	"github.com/seatrial/seatrial/operator/linode/internal/kind"
)

const (
	// claimPrefix starts the TXT record that says whose name this is.
	claimPrefix = "owner:"
	// pendingRecords stands for all the records among the pending creates.
	pendingRecords = "DNS records"
)

// zone is what a domain holds under the cluster's name.
type zone struct {
	// id is 0 if the account has no such domain.
	id int
	// records are oldest first.
	records []linodego.DomainRecord
}

// holder returns the claim that stands, or "". Should two clusters claim a name at once, the first keeps it.
func (z zone) holder() string {
	for _, record := range z.records {
		if record.Type == linodego.RecordTypeTXT && strings.HasPrefix(record.Target, claimPrefix) {
			return record.Target
		}
	}
	return ""
}

func isAddressRecord(r linodego.DomainRecord) bool {
	return r.Type == linodego.RecordTypeA || r.Type == linodego.RecordTypeAAAA
}

func (p *pass) claim() string { return claimPrefix + p.Object.Namespace + "/" + p.Object.Name }

func (p *pass) subdomain() string {
	name := p.Object.Name
	if p.network.DNSUniqueIdentifier != "" {
		name += "-" + p.network.DNSUniqueIdentifier
	}
	return strings.ToLower(cmp.Or(p.network.DNSSubDomainOverride, name))
}

func (p *pass) rootDomain() string {
	return strings.ToLower(strings.TrimSuffix(p.network.DNSRootDomain, "."))
}

func (p *pass) readZone(ctx context.Context) error {
	domains, err := p.API.DomainsNamed(ctx, p.rootDomain())
	i := slices.IndexFunc(domains, func(d linodego.Domain) bool { return strings.EqualFold(d.Domain, p.rootDomain()) })
	if i < 0 {
		return err
	}
	records, err := p.API.RecordsNamed(ctx, domains[i].ID, p.subdomain())
	if err != nil {
		return cloud.IgnoreNotFound(err)
	}
	records = slices.DeleteFunc(records, func(r linodego.DomainRecord) bool { return !strings.EqualFold(r.Name, p.subdomain()) })
	slices.SortFunc(records, func(a, b linodego.DomainRecord) int { return cmp.Compare(a.ID, b.ID) })
	p.zone = zone{id: domains[i].ID, records: records}
	return nil
}

// claimName publishes the name only once the domain shows it to be this cluster's.
func (p *pass) claimName(ctx context.Context) phase.Outcome {
	reason := v1alpha2.ReasonCreateError
	if p.pastPreflight() {
		reason = v1alpha2.ReasonUpdateError
	}
	if err := p.readZone(ctx); err != nil {
		return phase.Fail(reason, err)
	}
	host := p.subdomain() + "." + p.rootDomain()
	if p.zone.id != 0 && p.zone.holder() == "" && !p.takenByHand() && !p.recordsPending() {
		err := p.createRecord(ctx, linodego.RecordTypeTXT, p.claim())
		if err == nil {
			err = p.readZone(ctx)
		}
		if err != nil {
			return phase.Fail(reason, err)
		}
	}
	switch holder := p.zone.holder(); {
	case p.zone.id == 0:
		return phase.Stuck(v1alpha2.ReasonNotFound, "the account has no domain %s", p.rootDomain())
	case holder == p.claim():
		return p.publish(host)
	case holder != "":
		return phase.Stuck(reason, "%s belongs to the LinodeCluster %s: set spec.network.dnsUniqueIdentifier", host, strings.TrimPrefix(holder, claimPrefix))
	case p.takenByHand():
		return phase.Stuck(reason, "%s has records that are not this cluster's: remove them, or set spec.network.dnsUniqueIdentifier", host)
	default:
		return phase.Wait(p.Poll(pollInterval), v1alpha2.ReasonProvisioning, "waiting for the TXT record of %s to show up", host)
	}
}

// takenByHand reports whether the name leads anywhere that this cluster did not point it.
func (p *pass) takenByHand() bool {
	return slices.ContainsFunc(p.zone.records, func(r linodego.DomainRecord) bool {
		return r.Type == linodego.RecordTypeCNAME || isAddressRecord(r) && !kind.Records.Has(p.Object, target(r))
	})
}

func (p *pass) recordsPending() bool { return p.Pending().Within(pendingRecords, kind.ReadLag) }

func (p *pass) createRecord(ctx context.Context, recordType linodego.DomainRecordType, target string) error {
	return p.Pending().Around(ctx, pendingRecords, func() error {
		return p.API.CreateRecord(ctx, p.zone.id, linodego.DomainRecordCreateOptions{
			Type: recordType, Name: p.subdomain(), Target: target, TTLSec: cmp.Or(p.network.DNSTTLSec, 30),
		})
	})
}
