// Package stackit fakes STACKIT's token, IaaS v2 and load balancer v2 APIs for
// one project. One listener serves all three. docs/fake-cloud.md lists the
// routes, and what is inferred rather than documented.
package stackit
