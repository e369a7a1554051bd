package linode

import (
	"net/http"
	"slices"

	"github.com/seatrial/seatrial/fakecloud"
)

// listing is what the entries of every catalogue share.
type listing struct {
	ID    string `json:"id"`
	Label string `json:"label"`
}

func (l listing) id() string { return l.ID }

type instanceType struct {
	listing
	Class      string `json:"class"`
	NetworkOut int    `json:"network_out"`
	specs
}

type specs struct {
	Disk     int `json:"disk"`
	Memory   int `json:"memory"`
	VCPUs    int `json:"vcpus"`
	GPUs     int `json:"gpus"`
	Transfer int `json:"transfer"`
}

type image struct {
	listing
	Status       string       `json:"status"`
	Type         string       `json:"type"`
	Vendor       string       `json:"vendor"`
	Size         int          `json:"size"`
	Deprecated   bool         `json:"deprecated"`
	Tags         many[string] `json:"tags"`
	IsPublic     bool         `json:"is_public"`
	Capabilities []string     `json:"capabilities"`
	stamps
}

var instanceTypes = []instanceType{
	newType("g6-nanode-1", "Nanode 1GB", "nanode", 1, 1, 25, 1, 1),
	newType("g6-standard-1", "Linode 2GB", "standard", 1, 2, 50, 2, 2),
	newType("g6-standard-2", "Linode 4GB", "standard", 2, 4, 80, 4, 4),
	newType("g6-standard-4", "Linode 8GB", "standard", 4, 8, 160, 5, 5),
	newType("g6-standard-6", "Linode 16GB", "standard", 6, 16, 320, 8, 6),
	newType("g6-standard-8", "Linode 32GB", "standard", 8, 32, 640, 16, 7),
	newType("g6-dedicated-2", "Dedicated 4GB", "dedicated", 2, 4, 80, 4, 4),
	newType("g6-dedicated-4", "Dedicated 8GB", "dedicated", 4, 8, 160, 5, 5),
	newType("g6-dedicated-8", "Dedicated 16GB", "dedicated", 8, 16, 320, 6, 6),
}

var images = []image{
	newImage("linode/ubuntu22.04", "Ubuntu 22.04 LTS", "Ubuntu", 3500),
	newImage("linode/ubuntu24.04", "Ubuntu 24.04 LTS", "Ubuntu", 3500),
	newImage("linode/debian11", "Debian 11", "Debian", 1500),
	newImage("linode/debian12", "Debian 12", "Debian", 1800),
	newImage("linode/rocky9", "Rocky Linux 9", "Rocky", 2500),
}

func newType(id, label, class string, vCPUs, memoryGB, diskGB, transferTB, outGbps int) instanceType {
	return instanceType{
		listing: listing{id, label}, Class: class, NetworkOut: outGbps * 1000,
		specs: specs{Disk: diskGB << 10, Memory: memoryGB << 10, VCPUs: vCPUs, Transfer: transferTB * 1000},
	}
}

func newImage(id, label, vendor string, sizeMB int) image {
	const published = "2024-04-25T00:00:00"
	return image{
		listing: listing{id, label}, Status: "available", Type: "manual", Vendor: vendor, Size: sizeMB, IsPublic: true,
		Capabilities: []string{"cloud-init"}, stamps: stamps{published, published},
	}
}

var catalogueFilterKeys = map[fakecloud.Kind][]string{
	fakecloud.Region:      {"label", "country", "site_type"},
	fakecloud.MachineType: {"label", "class", "disk", "gpus", "memory", "network_out", "transfer", "vcpus"},
	fakecloud.Image:       {"label", "deprecated", "is_public", "size", "status", "tags", "type", "vendor"},
}

type listed interface{ id() string }

func (a *API) serveCatalogue(public, account fakecloud.Router) {
	a.regions, a.instanceTypes, a.images = slices.Clip(regions), slices.Clip(instanceTypes), slices.Clip(images)
	serveListings(a, public, "/regions", fakecloud.Region, &a.regions, offeredRegion)
	serveListings(a, public, "/linode/types", fakecloud.MachineType, &a.instanceTypes, func(id string) instanceType {
		return newType(id, id, "standard", 8, 32, 640, 16, 7)
	})
	serveListings(a, account, "/images", fakecloud.Image, &a.images, func(id string) image { return newImage(id, id, "", 3500) })
}

func serveListings[T listed](a *API, router fakecloud.Router, path string, kind fakecloud.Kind, all *[]T, offered func(id string) T) {
	a.vendor.CanOffer(kind, func(id string) bool {
		_, err := lookUp(*all, "id", id)
		if err != nil {
			*all = append(*all, offered(id))
		}
		return err != nil
	})
	router.Handle("GET "+path, fakecloud.List, kind, func(r *fakecloud.Request) (fakecloud.Reply, error) {
		p, err := pageOf(r, *all, catalogueFilterKeys[kind]...)
		if err != nil {
			return fakecloud.Reply{}, err
		}
		if kind == fakecloud.Image && p.Results == 0 { // Other empty lists have one page.
			p.Page, p.Pages = 0, 0
		}
		return ok(p)
	})
	// An image's ID has a slash, which clients may or may not escape.
	router.Handle("GET "+path+"/{id...}", fakecloud.Get, kind, func(r *fakecloud.Request) (fakecloud.Reply, error) {
		found, err := lookUp(*all, "id", r.PathValue("id"))
		if err != nil {
			return fakecloud.Reply{}, usual(http.StatusNotFound)
		}
		return ok(found)
	})
}

// lookUp returns the entry that a field of a request names.
func lookUp[T listed](all []T, field, id string) (found T, err error) {
	i := slices.IndexFunc(all, func(entry T) bool { return entry.id() == id })
	if i < 0 {
		return found, invalid(field, "%s is not valid", field)
	}
	return all[i], nil
}
