package rules

import "notify/domain"

// Gatherer is the part of a CompiledRule that writes one message about many events or orders.
type Gatherer interface {
	RenderDigest(digest domain.Digest) domain.Message
}
