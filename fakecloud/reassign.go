package fakecloud

// Reassign corrects whom a resource was made for, where that shows only after the call. No observer is told.
func (c *Cloud) Reassign(ref Ref, to Caller) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e, ok := c.byRef[ref]; ok && e.origin == ByCall {
		e.madeFor, e.snapshot.MadeFor = to, to
	}
}
