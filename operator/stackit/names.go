package stackit

import "github.com/seatrial/seatrial/operator/internal/names"

// maxName is the cloud's limit for the names of servers, load balancers and targets, and for label values.
const maxName = 63

// CloudName returns the name that the operator gives a resource, where it would like to give this one.
func CloudName(name string) string { return names.Fit(name, maxName) }

// LabelValue returns an object's name as the operator writes it in a resource's label.
func LabelValue(name string) string { return names.Shorten(name, maxName) }
