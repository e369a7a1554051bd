// Package statesteps holds the assertion that compares the whole world with a table. Exploration ends its trials with it.
package statesteps
