//go:build !linux

package batch

import "context"

// Start calls start. Only Linux has the settings.
func Start(start func() error) error { return start() }

// Team does nothing. Only Linux lets a process be kept to a core.
func Team(context.Context, ...int) {}
