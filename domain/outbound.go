package domain

import "time"

// OutboundMessage is everything that a channel needs to send one delivery. It is the same on every attempt.
type OutboundMessage struct {
	// DeliveryID and EnvelopeID are two different UUIDs.
	DeliveryID string `json:"delivery_id"`
	EnvelopeID string `json:"envelope_id,omitempty"`
	// Message is set for channels that people read.
	Message Message `json:"message,omitzero"`
	// Event is set for channels that programs read. A test carries TestEvent.
	Event Event `json:"event,omitzero"`
	// Recipient is the one address, for a destination that lists several.
	Recipient string `json:"recipient,omitempty"`
	// Attachment is the whole of a list or a digest, for a channel that attaches it.
	// It is never stored, but written for each attempt from what has not been erased.
	Attachment *Table `json:"-"`
	// Conversation is set if the destination keeps an order's messages together.
	Conversation *Conversation `json:"-"`
	// Notice marks what Notify says of its own accord, and not for one of the shop's rules.
	Notice bool `json:"-"`
	// UnsubscribeURL, if set, takes the recipient off the destination.
	UnsubscribeURL string `json:"-"`
}

// TestEvent is what a program gets when an owner tries a destination out.
const TestEvent EventName = "notify.test"

// Disposition is what should follow an attempt.
type Disposition string

// The dispositions.
const (
	Accepted Disposition = "accepted"
	// Retry uses up an attempt, unless it is part of an outage.
	Retry Disposition = "retry"
	// Throttled makes the whole webhook wait, and uses no attempt.
	Throttled Disposition = "throttled"
	// Rejected is final for this message.
	Rejected Disposition = "rejected"
	// Gone is final for the destination, until it is fixed.
	Gone Disposition = "gone"
)

// Outcome is how one attempt went. It holds nothing of the reply's body but the vendor's code and reference.
type Outcome struct {
	Disposition Disposition `json:"disposition"`
	Fault       Fault       `json:"fault,omitempty"`
	// Status is the HTTP or SMTP status, if there was an answer.
	Status int `json:"status,omitempty"`
	// VendorCode is a short code such as "channel_is_archived", "10015" or "5.1.1".
	VendorCode string `json:"vendor_code,omitempty"`
	// Reference is the vendor's id of an accepted message, if it gives one. It is kept for good, so it holds nothing secret or personal.
	Reference string `json:"reference,omitempty"`
	// Anew says that an accepted message could not join its conversation, and so begins another.
	Anew bool `json:"anew,omitempty"`
	// Moved has the settings that the vendor says have changed, such as a chat's id. They are stored, and the message is sent again.
	Moved *Settings `json:"-"`
	// Wait is how long the destination asked to be left alone, also after an accepted message.
	Wait time.Duration `json:"-"`
	// Scope is set for a Retry if the failure shows how far it reaches.
	Scope Scope `json:"-"`
}

// Scope is how far a failure reaches, which decides whether it counts towards an outage.
type Scope int

// The scopes.
const (
	// ScopeUnknown leaves it to the outcomes of other messages.
	ScopeUnknown Scope = iota
	// ScopeService failed before the destination knew anything of the message.
	ScopeService
	// ScopeMessage is plainly this message's alone, as with a full mailbox.
	ScopeMessage
	// ScopeRecipient names one recipient, though a failing server may say the same of every recipient.
	ScopeRecipient
)

// RateLimit allows at most Limit sends in any stretch of length Window.
type RateLimit struct {
	Limit  int
	Window time.Duration
}
