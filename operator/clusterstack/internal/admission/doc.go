// Package admission holds the checks that a CRD cannot make, because they need
// other objects or the operator's settings.
package admission
