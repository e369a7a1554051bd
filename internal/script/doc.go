// Package script reads the steps of a scenario and gives them a world to act on. It defines no step itself.
//
// A [Vocabulary] is all that the scenarios about one [Subject] can say: the [Definition] of each step,
// and the kinds and variables that steps can name. A [Script] reads one scenario with it, step by step.
//
// Each step goes through two stages. First [Script.Bind] finds its definition, which reads all of its
// arguments from [Args] and returns an [Action] or a [Check]. That needs no world, so lint stops there.
// Then the action runs on a [Scene], which is the world together with what earlier steps have left.
//
// The error of a step says what sort of failure it is. Only a claim that was understood and is false
// may count as a known failure or an unmet assumption. A mistake in the scenario, or what may be a
// typing error, never does: see [WhyNotPlainFailure].
//
// The packages below this one read particular sorts of argument, such as an <object> or a doc string.
package script
