package linode

import (
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/operator/linode/internal/kind"
)

// Marks returns the label and the tag by which the operator knows an object's resource in the cloud.
func Marks(obj client.Object) (label, tag string) { return kind.Label(obj), kind.OwnerTag(obj) }
