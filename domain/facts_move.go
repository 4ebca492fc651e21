package domain

import "fmt"

// MoveRequested is someone's request to move a destination's undelivered messages to another.
type MoveRequested struct {
	From string `json:"from"`
	To   string `json:"to"`
	// Skipped includes those that were skipped on purpose, as while the destination was switched off.
	Skipped bool `json:"skipped,omitempty"`
}

func (MoveRequested) Type() EntryType { return "destination.moved" }
func (f MoveRequested) Describe() string {
	return fmt.Sprintf("the undelivered messages of %s are moved to %s", f.From, f.To)
}

// DeliveryMoved ends a delivery, because another destination gets its message in a delivery of its own.
type DeliveryMoved struct {
	DeliveryStep
	To string `json:"to"`
	// Already says that the other destination had such a delivery before, so that none was queued.
	Already bool `json:"already,omitempty"`
}

func (DeliveryMoved) Type() EntryType { return "delivery.moved" }
func (f DeliveryMoved) Describe() string {
	switch {
	case f.To == f.Destination && f.Already:
		return f.describe("its recipient has left, and the present ones have it already")
	case f.To == f.Destination:
		return f.describe("queued anew for the present recipients")
	case f.Already:
		return f.describe("moved to " + f.To + ", which has it already")
	}
	return f.describe("moved to " + f.To)
}
