// Package cloudsteps declares the steps about the fake cloud: its faults and limits, what someone
// does there behind the operator's back, and assertions on its resources and on the calls it has received.
// They name resources and calls by the kinds and verbs that the fakes declare, so they suit any cloud.
package cloudsteps
