package project

import (
	"maps"
	"slices"
	"strings"
	"time"
)

// Resource is what all kinds of cloud resource have in common.
type Resource struct {
	ID     string
	Labels Labels
	// Created is unset for the kinds whose age the cloud does not tell.
	Created time.Time
	// Dying means that the resource is being deleted.
	Dying bool
}

// Common returns the Resource that a specific kind embeds.
func (r Resource) Common() Resource { return r }

// Labels are a cloud resource's labels.
type Labels map[string]string

// Has reports whether all of want are among l.
func (l Labels) Has(want Labels) bool {
	for key, value := range want {
		if got, ok := l[key]; !ok || got != value {
			return false
		}
	}
	return true
}

func (l Labels) selector() string {
	var pairs []string
	for _, key := range slices.Sorted(maps.Keys(l)) {
		pairs = append(pairs, key+"="+l[key])
	}
	return strings.Join(pairs, ",")
}

func (l Labels) toIaaS() map[string]any {
	labels := make(map[string]any, len(l))
	for key, value := range l {
		labels[key] = value
	}
	return labels
}

func labelsFromIaaS(labels map[string]any) Labels {
	l := make(Labels, len(labels))
	for key, value := range labels {
		l[key], _ = value.(string)
	}
	return l
}

// ForLoadBalancer returns the labels as the load balancer service takes them: with no slash in a key.
// Where two keys become one, the one that had the slash wins.
func (l Labels) ForLoadBalancer() Labels {
	labels := make(Labels, len(l))
	for _, key := range slices.Sorted(maps.Keys(l)) {
		labels[strings.ReplaceAll(key, "/", ".")] = l[key]
	}
	return labels
}

// matching converts the items of a list, and checks their labels again: what is found may get deleted.
func matching[S any, T interface{ Common() Resource }](items []S, want Labels, convert func(*S) T) []T {
	var found []T
	for i := range items {
		if item := convert(&items[i]); item.Common().Labels.Has(want) {
			found = append(found, item)
		}
	}
	return found
}

// optional returns nil for the zero value, which the SDK then leaves out of a request.
func optional[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}
