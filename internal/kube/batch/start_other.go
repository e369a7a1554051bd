//go:build !linux

package batch

// Start calls start. Only Linux has the settings.
func Start(start func() error) error { return start() }
