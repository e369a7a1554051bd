// Package linodeapi calls the Linode API through linodego, with the SDK's retries, cache and environment taken away.
// Every error is a *cloud.Error. Reading one resource that does not exist gives nil, and deleting it succeeds.
package linodeapi
