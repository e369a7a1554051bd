// Package controller reconciles StackitClusters, StackitMachines and StackitMachineTemplates.
// Start at the plans in cluster.go and machine.go.
package controller
