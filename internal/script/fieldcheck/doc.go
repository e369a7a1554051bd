// Package fieldcheck checks the fields that a step names, in a document or in CEL, against the kind that it is about.
//
// A claim about a field that does not exist can hold for ever without testing anything. So a [Usage] is
// checked when the step is read, against every kind that it could be about, and again when it runs,
// against the one that it is about. Names that no schema lists, such as the keys of labels, are
// compared at the end with those that the scenario has seen.
package fieldcheck
