// Package firewall reconciles LinodeFirewalls.
package firewall
