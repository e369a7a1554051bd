// Package template reconciles LinodeMachineTemplates, which only report the capacity of their machines.
package template
