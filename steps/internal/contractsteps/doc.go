// Package contractsteps holds the steps with which scenarios test any provider against Cluster API's contract.
//
// They look only at the fields that the contract gives every provider. With "assuming that", a
// scenario ends as not applicable to a provider that lacks an optional feature.
package contractsteps
