package value

import (
	"notify/domain"
)

// What one condition, or one whole message, may spend on one event.
const (
	maxSteps  = 500_000
	maxMemory = 8 << 20

	bytesPerStep = 64
	// ElementBytes is what one element of a new list is taken to occupy.
	ElementBytes = 64
)

// ErrInternal stands in for a panic, so that one owner's rule cannot stop the
// service. It leaves out the panic's value, which may hold personal data.
var ErrInternal = domain.Because("budget.internal")

var (
	errSteps  = domain.Because("budget.steps", maxSteps)
	errShared = domain.Because("budget.shared")
	errMemory = domain.Because("budget.memory", maxMemory>>20)
)

// Budget counts work as it is done, so that stopping needs no timer and gives
// the same result on every machine. The zero value is a full budget.
type Budget struct {
	// Shared, if set, bounds several rules together. Memory is charged to it in steps.
	Shared       *domain.Effort
	steps, bytes int
}

func (b *Budget) share(steps int) error {
	if b.Shared != nil {
		b.Shared.Steps -= steps
		if b.Shared.Exhausted() {
			return errShared
		}
	}
	return nil
}

// Step spends steps.
func (b *Budget) Step(count int) error {
	b.steps += count
	if b.steps > maxSteps {
		return errSteps
	}
	return b.share(count)
}

// Scan pays for reading text.
func (b *Budget) Scan(bytes int) error { return b.Step(bytes / bytesPerStep) }

// Keep pays for memory. It is never given back, so it bounds garbage as well.
func (b *Budget) Keep(bytes int) error {
	b.bytes += bytes
	if b.bytes > maxMemory {
		return errMemory
	}
	return b.share(bytes / bytesPerStep)
}
