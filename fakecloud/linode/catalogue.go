package linode

import (
	"net/http"
	"slices"

	"github.com/seatrial/seatrial/fakecloud"
)

// DefaultRegion is where Cloud.Create puts a resource unless told otherwise.
const DefaultRegion = "us-ord"

// listing is what the entries of every catalogue share.
type listing struct {
	ID    string `json:"id"`
	Label string `json:"label"`
}

func (l listing) id() string { return l.ID }

type region struct {
	listing
	Country      string   `json:"country"`
	Status       string   `json:"status"`
	SiteType     string   `json:"site_type"`
	Capabilities []string `json:"capabilities"`
}

type instanceType struct {
	listing
	Class string `json:"class"`
	specs
}

type specs struct {
	Disk   int `json:"disk"`
	Memory int `json:"memory"`
	VCPUs  int `json:"vcpus"`
	GPUs   int `json:"gpus"`
}

type image struct {
	listing
	Status       string   `json:"status"`
	IsPublic     bool     `json:"is_public"`
	Capabilities []string `json:"capabilities"`
	stamps
}

var regions = []region{
	newRegion(DefaultRegion, "Chicago, IL", "us"),
	newRegion("us-iad", "Washington, DC", "us"),
	newRegion("us-sea", "Seattle, WA", "us"),
	newRegion("us-east", "Newark, NJ", "us"),
	newRegion("nl-ams", "Amsterdam, NL", "nl"),
	newRegion("fr-par", "Paris, FR", "fr"),
	newRegion("jp-osa", "Osaka, JP", "jp"),
}

var instanceTypes = []instanceType{
	newType("g6-nanode-1", "Nanode 1GB", "nanode", 1, 1, 25),
	newType("g6-standard-1", "Linode 2GB", "standard", 1, 2, 50),
	newType("g6-standard-2", "Linode 4GB", "standard", 2, 4, 80),
	newType("g6-standard-4", "Linode 8GB", "standard", 4, 8, 160),
	newType("g6-standard-6", "Linode 16GB", "standard", 6, 16, 320),
	newType("g6-standard-8", "Linode 32GB", "standard", 8, 32, 640),
	newType("g6-dedicated-2", "Dedicated 4GB", "dedicated", 2, 4, 80),
	newType("g6-dedicated-4", "Dedicated 8GB", "dedicated", 4, 8, 160),
	newType("g6-dedicated-8", "Dedicated 16GB", "dedicated", 8, 16, 320),
}

var images = []image{
	newImage("linode/ubuntu22.04", "Ubuntu 22.04 LTS"),
	newImage("linode/ubuntu24.04", "Ubuntu 24.04 LTS"),
	newImage("linode/debian11", "Debian 11"),
	newImage("linode/debian12", "Debian 12"),
	newImage("linode/rocky9", "Rocky Linux 9"),
}

func newRegion(id, label, country string) region {
	return region{listing{id, label}, country, "ok", "core",
		[]string{"Linodes", "NodeBalancers", "VPCs", "Cloud Firewall", "Metadata", "Linode Interfaces"}}
}

func newType(id, label, class string, vCPUs, memoryGB, diskGB int) instanceType {
	return instanceType{listing{id, label}, class, specs{Disk: diskGB << 10, Memory: memoryGB << 10, VCPUs: vCPUs}}
}

func newImage(id, label string) image {
	const published = "2024-04-25T00:00:00"
	return image{listing{id, label}, "available", true, []string{"cloud-init"}, stamps{published, published}}
}

type listed interface{ id() string }

func (a *API) serveCatalogue(public, account fakecloud.Router) {
	a.regions, a.instanceTypes, a.images = slices.Clip(regions), slices.Clip(instanceTypes), slices.Clip(images)
	serveListings(a, public, "/regions", fakecloud.Region, &a.regions, func(id string) region { return newRegion(id, id, "us") })
	serveListings(a, public, "/linode/types", fakecloud.MachineType, &a.instanceTypes, func(id string) instanceType {
		return newType(id, id, "standard", 8, 32, 640)
	})
	serveListings(a, account, "/images", fakecloud.Image, &a.images, func(id string) image { return newImage(id, id) })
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
		return paged(r, *all, "label")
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

func (a *API) checkRegion(id string) error {
	_, err := lookUp(a.regions, "region", id)
	return err
}
