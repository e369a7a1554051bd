// Package credentials reads the Secrets that objects name, keeps one tenant from
// using another's, and holds them with a finalizer until the cloud is clean.
package credentials
