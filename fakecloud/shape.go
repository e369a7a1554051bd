package fakecloud

import "reflect"

// Shape holds the Go types that give one vendor's resources of one kind their fields.
type Shape struct {
	// Data is the type whose JSON a Resource holds.
	Data reflect.Type
	// Input is Behaviour.Input. It may be nil.
	Input reflect.Type
}

// Shape returns the shape of one of the declaration's Kinds.
func (d Declaration) Shape(kind Kind) Shape { return d.shapes[kind] }
