package gpu

// Lost returns the loss of the device, if it is known to be lost. It does not wait.
func (e *Executor) Lost() error { return e.dev.Err() }

// OnLoss has f called, from any goroutine, when the device reports its loss
// between calls of e's methods.
func (e *Executor) OnLoss(f func()) { e.dev.OnLoss(f) }
