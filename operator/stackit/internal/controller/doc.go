// Package controller reconciles StackitClusters and StackitMachines.
// Start at the plans in cluster.go and machine.go.
package controller
