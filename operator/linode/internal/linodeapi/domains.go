package linodeapi

import (
	"context"

	"github.com/linode/linodego/v2"
)

// DomainsNamed returns the domains of that name.
func (c *Client) DomainsNamed(ctx context.Context, name string) ([]linodego.Domain, error) {
	return call(ctx, c, "list domains", c.dns.ListDomains, where("domain", name))
}

// RecordsNamed returns a domain's records of that name.
func (c *Client) RecordsNamed(ctx context.Context, domain int, name string) ([]linodego.DomainRecord, error) {
	return callOn(ctx, c, "list domain records", c.dns.ListDomainRecords, domain, where("name", name))
}

// CreateRecord adds a record to a domain.
func (c *Client) CreateRecord(ctx context.Context, domain int, opts linodego.DomainRecordCreateOptions) error {
	_, err := callOn(ctx, c, "create domain record", c.dns.CreateDomainRecord, domain, opts)
	return err
}

// DeleteRecord removes a record from a domain.
func (c *Client) DeleteRecord(ctx context.Context, domain, record int) error {
	return remove(ctx, c, "delete domain record", func(ctx context.Context) error { return c.dns.DeleteDomainRecord(ctx, domain, record) })
}
