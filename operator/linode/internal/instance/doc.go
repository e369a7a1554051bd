// Package instance reconciles LinodeMachines.
package instance
