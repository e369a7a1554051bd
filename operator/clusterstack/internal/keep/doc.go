// Package keep decides which releases of a stack should exist.
package keep
