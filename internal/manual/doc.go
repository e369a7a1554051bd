// Package manual writes the help for steps from their declarations: in a terminal, and as the manual's page of steps.
package manual
