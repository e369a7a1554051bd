// Package version reads, prints and orders the versions and names of releases.
//
// A version has two forms. Specs, charts and ClusterClasses use the dotted one,
// v1-alpha.2; release objects and tags use the dashed one, v1-alpha-2. Compare
// parsed values, never names.
package version
