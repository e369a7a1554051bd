// Package standin plays the control plane and bootstrap providers that cluster
// templates name, by Cluster API's contracts and on the scenario's clock. It also
// supplies their CRDs, and those of the add-ons that templates carry.
//
// It reads the store and writes only what differs, because writes are what a
// scenario spends its time on.
package standin
