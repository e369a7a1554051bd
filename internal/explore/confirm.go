package explore

// Trials run with the API server's answers replayed. Many of those that fail are only steps on the way
// to the one that is reported, so the pool is told not to confirm them, and that one is confirmed here.

// confirmed returns a failed trial as it comes out with no answer replayed. If it then passes, a gap says so.
func (x *explorer) confirmed(f finished) finished {
	if !f.failed() || !f.outcome.NeedsConfirming() {
		return f
	}
	settings := x.options.Settings
	settings.NoReplay = true
	again := f
	again.trial = x.run(f.plan, settings)
	again.outcome.Settings, again.repeated = f.outcome.Settings, again.failed()
	if !again.failed() && again.outcome.Err == nil {
		again.gaps = append(again.gaps, f.outcome.Scenario.Title()+": "+f.outcome.Failure.Unconfirmed())
	}
	return again
}

// Confirmed returns a failure as it comes out with no answer replayed. One that is to be reported must pass through here.
func (t Tried) Confirmed() Tried { return t.explorer.tried(t.explorer.confirmed(t.finished)) }
