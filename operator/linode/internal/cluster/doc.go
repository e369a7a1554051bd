// Package cluster reconciles LinodeClusters.
package cluster
