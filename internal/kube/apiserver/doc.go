// Package apiserver lends one control plane to one scenario after another. It
// mirrors what is stored, installs CRDs when they are first needed, and wipes
// up afterwards.
package apiserver
