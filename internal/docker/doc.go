// Package docker runs images through testcontainers-go: an operator's, or the fake cloud's.
// Few packages import it, so a program that does not need Docker does not compile it.
//
// Containers share this machine's network, and are removed by this package. It pulls no image. Ryuk
// would need one, so TESTCONTAINERS_RYUK_DISABLED is set for the whole process unless it is set already.
package docker
