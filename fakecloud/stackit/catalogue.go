package stackit

import (
	"regexp"
	"slices"
	"strconv"

	"github.com/seatrial/seatrial/fakecloud"
)

const (
	// DefaultRegion is where Cloud.Create puts a resource unless told otherwise.
	DefaultRegion = "eu01"
	// DefaultKeyPair names the key pair that exists from the start.
	DefaultKeyPair = "default"
	// SecondImageID is a known image with the same ID in every cloud, to roll out to.
	SecondImageID = "22222222-2222-4222-8222-222222222222"
)

var zones = map[string][]string{
	DefaultRegion: {"eu01-1", "eu01-2", "eu01-3", metroZone(DefaultRegion)},
	"eu02":        {"eu02-1", "eu02-2", metroZone("eu02")},
}

// A machine type is a family, a generation, and the number of vCPUs, as in c2i.4.
var machineTypePattern = regexp.MustCompile(`^[bcgmnst][1-3][air]?\.([1-9][0-9]{0,2})d?(\.g[0-9])?$`)

// ImageID returns the ID of an image that servers can boot from.
func (a *API) ImageID() string { return a.image }

func (a *API) serveCatalogue(global fakecloud.Router) {
	for kind, known := range map[fakecloud.Kind]map[string]bool{fakecloud.Image: a.images, fakecloud.KeyPair: a.keyPairs} {
		a.vendor.CanOffer(kind, func(name string) (added bool) {
			added, known[name] = !known[name], true
			return added
		})
	}
	global.Handle("GET /v2/regions/{region}/availability-zones", fakecloud.List, fakecloud.Region,
		func(r *fakecloud.Request) (fakecloud.Reply, error) { return items(zones[region(r)]), nil })
}

func checkRegion(region string) error {
	if _, ok := zones[region]; !ok {
		return notFound(fakecloud.Region, region)
	}
	return nil
}

// metroZone spans the other zones of its region.
func metroZone(region string) string { return region + "-m" }

func checkZone(region, zone string) error {
	if !slices.Contains(zones[region], zone) {
		return invalid("availability zone %q is not in region %s", zone, region)
	}
	return nil
}

// vCPUs returns zero for an unknown machine type.
func vCPUs(machineType string) int {
	match := machineTypePattern.FindStringSubmatch(machineType)
	if match == nil {
		return 0
	}
	n, _ := strconv.Atoi(match[1]) // the pattern allows only digits
	return n
}
