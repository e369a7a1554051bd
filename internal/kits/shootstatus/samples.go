package shootstatus

import "github.com/seatrial/seatrial/internal/kit"

// samples has a pool that is updated for each of the two reasons that Gardener has: a new version, and a rotation of credentials.
func samples() []kit.Sample {
	const (
		shoot    = `a Shoot "garden-dev/demo" waiting for the pool "a"`
		report   = `the Worker of Shoot "garden-dev/demo" reports:`
		rotation = `status: {credentials: {rotation: {certificateAuthorities: {phase: Preparing, lastInitiationTime: "2025-01-02T03:04:05Z"}}}}`
		caughtUp = `Shoot "garden-dev/demo" in the garden cluster satisfies "!has(self.status.inPlaceUpdates)"`
	)
	return []kit.Sample{
		{Name: "A Shoot whose pool is updated", Given: []string{shoot, kit.WithDocument(report, "a: b82f3ef0dc2b3770")}, Up: caughtUp},
		{Name: "A Shoot in a rotation", Given: []string{kit.WithDocument(shoot+" with:", rotation), kit.WithDocument(report, "a: bc0faa974226239a")}, Up: caughtUp},
	}
}
