package rules

import (
	"iter"

	"notify/domain"
)

// Gatherer is the part of a CompiledRule that writes about many events or orders at once.
type Gatherer interface {
	// DigestLine keeps what the rule's digest shows of one event's message.
	DigestLine(message domain.Message) domain.DigestLine
	RenderDigest(digest domain.Digest) domain.Message
	DigestTable(digest domain.Digest, rows iter.Seq[domain.DigestRow]) domain.Table

	// EvaluateImpersonal is Evaluate for an order of which only its Impersonal part is known.
	EvaluateImpersonal(event domain.Event) domain.Evaluation
	// ListTable has a row for each of the orders or, if the rule's message shows only products, for each of those.
	ListTable(event domain.Event, orders iter.Seq[domain.Order]) domain.Table
}
