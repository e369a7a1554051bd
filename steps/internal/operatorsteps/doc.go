// Package operatorsteps holds the steps that stop, start and crash the operator, and the faults between it and the API server.
package operatorsteps
