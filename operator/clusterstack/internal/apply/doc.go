// Package apply is server-side apply that sends nothing when nothing would change.
package apply
