package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/seatrial/seatrial/operator"
	"github.com/seatrial/seatrial/operator/linode"
	"github.com/seatrial/seatrial/operator/stackit"
)

// family is a set of controllers that --families can switch on.
type family struct {
	name        string
	addToScheme func(*runtime.Scheme) error
	setup       func(context.Context, ctrl.Manager, operator.Options) error
}

var families = []family{
	{
		name:        "stackit",
		addToScheme: stackit.AddToScheme,
		setup: func(ctx context.Context, mgr ctrl.Manager, shared operator.Options) error {
			return stackit.Setup(ctx, mgr, shared, stackit.Options{
				IaaSURL:         os.Getenv("STACKIT_IAAS_ENDPOINT"),
				LoadBalancerURL: os.Getenv("STACKIT_LOADBALANCER_ENDPOINT"),
				TokenURL:        os.Getenv("STACKIT_TOKEN_BASEURL"),
			})
		},
	},
	{
		name:        "linode",
		addToScheme: linode.AddToScheme,
		setup: func(ctx context.Context, mgr ctrl.Manager, shared operator.Options) error {
			compress, err := strconv.ParseBool(cmp.Or(os.Getenv("GZIP_COMPRESSION_ENABLED"), "false"))
			if err != nil {
				return fmt.Errorf("GZIP_COMPRESSION_ENABLED must be true or false: %w", err)
			}
			return linode.Setup(ctx, mgr, shared, linode.Options{
				URL:                   os.Getenv("LINODE_URL"),
				APIVersion:            os.Getenv("LINODE_API_VERSION"),
				Token:                 strings.TrimSpace(os.Getenv("LINODE_TOKEN")),
				DNSToken:              strings.TrimSpace(os.Getenv("LINODE_DNS_TOKEN")),
				CompressBootstrapData: compress,
			})
		},
	},
}
