package objectsteps

import (
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/fieldcheck"
	"github.com/seatrial/seatrial/internal/script/write"
)

func applyManifests(a *script.Args) script.Action {
	manifests := write.ReadManifests(a)
	fieldcheck.CheckManifests(a)
	return func(s *script.Scene) error { return write.ApplyAll(s, manifests) }
}
