// Package linode fakes the Linode API v4 for one account. docs/fake-cloud.md
// lists the routes, and what is inferred rather than documented.
package linode
