// Package containers runs the fake clouds in a container, through testcontainers-go.
// The library does not import it, so a program that does not need Docker does not compile that.
//
// Containers share this machine's network, and are removed by this package. It pulls no image. Ryuk
// would need one, so TESTCONTAINERS_RYUK_DISABLED is set for the whole process unless it is set already.
package containers
