package stackit

import "github.com/seatrial/seatrial/internal/profile"

var fence = profile.Fence{
	KindPrefix: "Stackit",
	Endpoints:  map[string]string{"STACKIT_IAAS_ENDPOINT": "", "STACKIT_LOADBALANCER_ENDPOINT": "", "STACKIT_TOKEN_BASEURL": "/token"},
	Domains:    []string{"stackit.cloud"},
}
