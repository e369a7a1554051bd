// Package clustersteps holds the steps that make and move clusters, machines and their credentials.
//
// They name no vendor. What an infrastructure cluster or machine looks like comes from the subject's
// fixtures for a cloud, and a step that needs a fixture which the subject lacks is refused.
package clustersteps
