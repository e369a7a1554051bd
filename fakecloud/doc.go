// Package fakecloud is the core of Seatrial's fake clouds: one inventory, one
// call log, one set of faults and one timeline, shared by every vendor of a
// scenario.
//
// A test holds a [Cloud]. It reads what exists ([Cloud.Resources]) and what was
// asked ([Cloud.Calls]), makes calls fail ([Cloud.Inject]), and acts behind the
// caller's back ([Cloud.Create], [Cloud.Change], [Cloud.Delete]).
//
// A fake holds a [Vendor]. It keeps its resources in a [Table] each, and
// declares its routes on a [Service]. Handlers run one at a time and edit their
// items in place; locking, faults, logging and noticing what changed are the
// core's work.
package fakecloud
