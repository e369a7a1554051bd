// Package cloud joins the fake clouds to a scenario.
//
// A [Definition] describes one vendor's fake, apart from any operator that calls it and from any
// fixtures that use it. A [Link] is the fakes of one scenario as the rest of its world meets
// them: it records their calls and changes, says which reconcile each call belongs to, holds
// replies back, and gives an operator in this process a transport that reaches nothing else.
package cloud
