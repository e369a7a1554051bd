// Package manager runs unchanged controllers under the scheduler. It hands
// their SetupWithManager a manager that takes over each controller's queue,
// and whose cache, recorders and log do their work in step with the scenario.
package manager
