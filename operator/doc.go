// Package operator holds the settings that every controller family takes.
// The families themselves are its subpackages, each with a Setup function.
package operator
