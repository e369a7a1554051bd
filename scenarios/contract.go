package scenarios

import "embed"

// Contract holds the folder "contract": the provider-neutral scenarios that seatrial conform runs.
//
//go:embed contract
var Contract embed.FS
