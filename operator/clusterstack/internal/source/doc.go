// Package source lists releases and reads their assets, into memory only.
// A call that fails gives a *cloud.Error. Nothing here retries or sleeps.
package source
