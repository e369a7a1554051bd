// Package github is a fake of the part of GitHub's REST API that reads the
// releases of one public repository. Assets redirect to a second host.
package github
