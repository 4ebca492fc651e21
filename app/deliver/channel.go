package deliver

import (
	"context"
	"time"

	"notify/domain"
)

// Channel is the adapter for one type of destination.
type Channel interface {
	// Describe gives the type's name, settings and looks. It is called often, so it should return a package variable.
	Describe() domain.Description
	// Check finds the mistakes that the description cannot express, without I/O. Paths are relative to the destination.
	Check(destination domain.Destination) domain.Problems
	// Traits gives the destination's limits. It is also asked about a destination that has only its type.
	Traits(destination domain.Destination) Traits
	// Preview formats a message as Send would for any destination, and sends nothing.
	Preview(msg domain.OutboundMessage) (Preview, error)
	// Send makes one attempt, and gives up when the context ends. Every failure is an outcome.
	Send(ctx context.Context, destination domain.Destination, msg domain.OutboundMessage) domain.Outcome
}

// SettingsPreviewer is a Channel whose destinations' settings change what they are sent.
type SettingsPreviewer interface {
	// PreviewFor formats a message as Send would for that destination.
	PreviewFor(destination domain.Destination, msg domain.OutboundMessage) (Preview, error)
}

// Traits says what a destination takes, and how fast.
type Traits struct {
	// Machine destinations get each event once, as data, and no digests or notices.
	Machine bool
	// Attaches says that a list or a digest is sent with the whole of it as a file.
	Attaches bool
	// Threads says that an order's messages are kept together, and Edits that the first is kept up to date through Editor.
	Threads, Edits bool
	// Parallel is how many sends may be under way at once.
	Parallel int
	// Pool is set if every destination of the type goes through the same few connections.
	Pool domain.Pool
	// RateLimits all hold together for everything with the same Endpoint, across shops and nodes.
	RateLimits []domain.RateLimit
	// Endpoint is what the rate limits and outages belong to, such as a webhook or the mail server.
	// It defaults to the destination's Identity settings, and is stored only as a keyed hash.
	Endpoint domain.Secret
	// Part tells apart the places behind one Endpoint, such as the threads of a channel.
	Part string
	// Room, if set, names where the conversations are, in place of Endpoint and Part, so that they outlast a new token.
	Room string
	// Timeout, if set, is how long a send may take in place of the usual limit.
	Timeout time.Duration
	// Unavailable says that the operator has not set the channel up, so that every send is rejected.
	Unavailable bool
}

// Preview is a formatted message.
type Preview struct {
	// Wire is what is sent: indented JSON, or an email's subject and plain text.
	Wire string
	// Text is how it reads, for a terminal.
	Text string
	// HTML is how it looks: an escaped fragment without scripts, styles or outside
	// resources, drawn from what is sent.
	HTML string
}
