// Package vpc reconciles LinodeVPCs.
package vpc
