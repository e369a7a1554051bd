// Package examples is a small Cluster API provider for Puddle, an invented cloud, and its tests with Seatrial.
package examples

//go:generate controller-gen object crd:maxDescLen=0 rbac:roleName=puddle paths=./api/... paths=./controller/... output:crd:dir=config/crd/bases output:rbac:dir=config/rbac
