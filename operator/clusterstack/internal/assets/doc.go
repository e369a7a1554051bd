// Package assets checks the files of a release and renders its class chart.
// It works in memory, so no archive can write anywhere.
package assets
