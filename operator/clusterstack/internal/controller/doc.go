// Package controller reconciles ClusterStacks and ClusterStackReleases.
package controller
