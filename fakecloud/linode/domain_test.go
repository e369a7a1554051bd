package linode_test

import (
	"testing"

	"github.com/linode/linodego/v2"

	"github.com/seatrial/seatrial/fakecloud"
	ft "github.com/seatrial/seatrial/fakecloud/internal/faketest"
)

func TestDomains(t *testing.T) {
	f := start(t)
	id := f.api.AddDomain("example.com")
	ft.Equal(t, f.api.AddDomain("example.com"), id)
	create := func(name string) error {
		return ft.Err(f.client.CreateDomain(f.ctx, linodego.DomainCreateOptions{Domain: name, Type: "master", SOAEmail: "a@example.com"}))
	}
	ft.Fails(t, create("example.com"), "already exists")
	ft.NoError(t, create("example.org"))
	ft.Equal(t, ft.OK(f.client.ListDomains(f.ctx, linodego.NewListOptions(0, `{"domain": "example.com"}`)))(t)[0].ID, id)
	ft.Equal(t, ft.OK(f.client.GetDomain(f.ctx, id))(t).Status, "active")
	ft.NoError(t, f.client.DeleteDomain(f.ctx, id))
	ft.Fails(t, ft.Err(f.client.ListDomainRecords(f.ctx, id, nil)), "[404]")
}

func TestRecords(t *testing.T) {
	f := start(t)
	domain := f.api.AddDomain("example.com")
	create := func(kind linodego.DomainRecordType, target string) (*linodego.DomainRecord, error) {
		return f.client.CreateDomainRecord(f.ctx, domain, linodego.DomainRecordCreateOptions{Type: kind, Name: "api", Target: target, TTLSec: 30})
	}
	record := ft.OK(create("A", "192.0.2.1"))(t)
	ft.Equal(t, record.TTLSec, 300)
	ft.Equal(t, f.Only(fakecloud.DNSRecord).Address, "192.0.2.1")
	ft.Fails(t, ft.Err(create("AAAA", "192.0.2.1")), "[400] [target]")
	ft.OK(create("A", "192.0.2.1"))(t)
	ft.OK(create("TXT", "owner"))(t)
	ft.Equal(t, len(ft.OK(f.client.ListDomainRecords(f.ctx, domain, linodego.NewListOptions(0, `{"name": "api", "type": "A"}`)))(t)), 2)

	ft.OK(f.client.UpdateDomainRecord(f.ctx, domain, record.ID, linodego.DomainRecordUpdateOptions{Target: "192.0.2.2"}))(t)
	ft.Equal(t, ft.OK(f.client.GetDomainRecord(f.ctx, domain, record.ID))(t).Target, "192.0.2.2")
	ft.NoError(t, f.client.DeleteDomainRecord(f.ctx, domain, record.ID))
	f.LastCallWas("delete DNS record", "removed DNS record api")
}
