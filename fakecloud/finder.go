package fakecloud

import "net/http"

// Finder returns the resource that a request's path names, or the vendor's refusal.
type Finder[T any] func(*Request) (*Item[T], error)

// Then returns a handler that finds the resource and acts on it.
func (find Finder[T]) Then(handle func(*Request, *Item[T]) (Reply, error)) Handler {
	return func(r *Request) (Reply, error) {
		it, err := find(r)
		if err != nil {
			return Reply{}, err
		}
		return handle(r, it)
	}
}

// Show answers 200 with the resource. It is meant for Finder.Then.
func Show[T any](_ *Request, it *Item[T]) (Reply, error) {
	return JSON(http.StatusOK, it.View()), nil
}
