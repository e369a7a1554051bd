// Package shootstatus notices when a manually updated worker pool of a Gardener Shoot has caught
// up, takes it off the Shoot's pending list, and restarts a credentials rotation that waited for it.
//
// It spans two clusters. It only reads the seed cluster, which is the manager's own and holds the
// Workers, and writes to the Shoots in the garden cluster.
package shootstatus

//go:generate controller-gen rbac:roleName=seatrial-shootstatus paths=. output:rbac:dir=../config/shootstatus/rbac
//go:generate controller-gen rbac:roleName=seatrial-shootstatus-garden paths=./internal/shoot output:rbac:dir=../config/shootstatus/garden/rbac

// +kubebuilder:rbac:groups=extensions.gardener.cloud,resources=workers;clusters,verbs=get;list;watch
