package kit

// Sample is a way to use a family that is known to work. It is to a hunt in the built-in operator
// what a provider's templates and config/samples are to a hunt in its checkout.
type Sample struct {
	Name string
	// Given are the steps that make its objects, without their keywords. One may have several lines.
	Given []string
	// Up is the one assertion by which a user would tell that it has come up.
	Up string
	// Root is the object whose deletion takes it down, as a step names it. Unset means that nothing does.
	Root string
}

// WithDocument returns a step with a doc string.
func WithDocument(step, document string) string {
	return step + "\n\"\"\"\n" + document + "\n\"\"\""
}
