// Package ownership says which Kubernetes object a cloud resource belongs to.
//
// Every cloud call has a caller: the object whose reconcile made it. A resource is made for the
// caller of the call that created it, which the [Ledger] knows as its creator. Most resources
// belong to their creator. A cloud's [ClaimFunc] can say otherwise, such as that a load balancer's
// target belongs to the whole cluster, and can tell apart several resources of one kind.
//
// Where the operator's reconciles cannot be seen, the caller has to be worked out from the
// names and IDs in the call. [Evidence] does that, and may come up with no answer.
package ownership
