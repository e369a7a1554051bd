package linode_test

import (
	"fmt"
	"reflect"
	"testing"
	"time"

	"github.com/seatrial/seatrial/fakecloud"
	ft "github.com/seatrial/seatrial/fakecloud/internal/faketest"
	"github.com/seatrial/seatrial/fakecloud/linode"
)

// With no observer, Restore postpones the rendering of what the new resource joins. Nothing may show that.
func TestRestoringGivesTheSameCloudWithOrWithoutAnObserver(t *testing.T) {
	restored := func(onChange func(fakecloud.Change)) *ft.World {
		w := ft.NewWorld(t, fakecloud.Options{Seed: 1, OnChange: onChange})
		linode.New(w.Cloud)
		restore := func(kind fakecloud.Kind, name, fields string) {
			ft.OK(w.Restore(fakecloud.Earlier{Unfinished: name == "web-2"}, linode.Vendor, kind, name, []byte(fields)))(t)
		}
		restore(fakecloud.Firewall, "wall", `{"id": 1}`)
		restore(fakecloud.Network, "net", `{"id": 2}`)
		restore(fakecloud.Subnet, "nodes", `{"id": 3}`)
		for n := range 3 {
			restore(fakecloud.Server, fmt.Sprint("web-", n), `{"firewall_id": 1, "interfaces": [{"purpose": "vpc", "subnet_id": 3}]}`)
		}
		return w
	}
	for name, read := range map[string]func(*ft.World) []fakecloud.Resource{
		"all": (*ft.World).Resources,
		"a neighbour's parent": func(w *ft.World) []fakecloud.Resource {
			network, _ := w.Resource(fakecloud.Ref{Vendor: linode.Vendor, Kind: fakecloud.Network, ID: "2"})
			return []fakecloud.Resource{network}
		},
		"after timers": func(w *ft.World) []fakecloud.Resource {
			w.Pass(time.Hour)
			return w.Resources()
		},
		"after a removal": func(w *ft.World) []fakecloud.Resource {
			ft.NoError(t, w.Delete(fakecloud.Ref{Vendor: linode.Vendor, Kind: fakecloud.Firewall, ID: "1"}))
			return w.Resources()
		},
	} {
		if got, want := read(restored(nil)), read(restored(func(fakecloud.Change) {})); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v\nwant %+v", name, got, want)
		}
	}
}
