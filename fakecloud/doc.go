// Package fakecloud is the core of Seatrial's fake clouds. A [Cloud] is shared by every vendor
// of a scenario, and has two parts. Its front takes each call: it applies faults and limits, and
// keeps the call log. Its inventory holds the resources, with their timers and quotas.
//
// A test holds a [Cloud]. It reads what exists ([Cloud.Resources]) and what was
// asked ([Cloud.Calls]), makes calls fail ([Cloud.Inject]), and acts behind the
// caller's back ([Cloud.Create], [Cloud.Change], [Cloud.Delete]).
//
// A fake holds a [Vendor]. It keeps each [Kind] of resource in a [Table], says what [Traits] the
// kinds of its own have, and declares its routes on a [Service]. Handlers run one at a time and
// edit their items in place; locking, faults, logging and noticing what changed are the
// core's work.
//
// Neither needs [Harness], which is for Seatrial's own use.
package fakecloud
