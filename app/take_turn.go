package app

import (
	"context"
	"time"

	"notify/domain"
)

// turn is a ruling on a message by the record that all who send to its destination share.
type turn struct {
	domain.Ruling
	// next is when the rate limit lets the following send start.
	next time.Time
}

// changeEndpoint changes the record of a webhook or of the mail server.
func (h *Hub) changeEndpoint(ctx context.Context, traits Traits, change func(endpoint *domain.EndpointState, now time.Time)) error {
	return h.store.RateLimit(ctx, h.store.Fingerprint("pace", traits.Endpoint.Reveal()), func(endpoint *domain.EndpointState, now time.Time) {
		endpoint.Rewind(now)
		change(endpoint, now)
	})
}

func (h *Hub) askEndpoint(ctx context.Context, traits Traits, decide func(*domain.EndpointState, time.Time) domain.Ruling) (result turn, err error) {
	err = h.changeEndpoint(ctx, traits, func(endpoint *domain.EndpointState, now time.Time) {
		result = turn{Ruling: decide(endpoint, now), next: endpoint.ReadyAt(traits.RateLimits)}
		// In an outage the queue stays open, so that each new message learns why it waits.
		if endpoint.Outage != nil && result.Progress.Status != domain.Queued && result.Progress.Status != domain.Retrying {
			result.next = time.Time{}
		}
	})
	return result, err
}

// takeTurn asks whether a message may be sent now. A program has no rate limit and no outages.
func (h *Hub) takeTurn(ctx context.Context, traits Traits, message domain.Candidate) (turn, error) {
	if traits.Machine {
		return turn{Ruling: domain.Ruling{Progress: domain.Progress{Status: domain.InProgress}}}, nil
	}
	return h.askEndpoint(ctx, traits, func(endpoint *domain.EndpointState, now time.Time) domain.Ruling {
		return endpoint.Ask(message, traits.RateLimits, now)
	})
}

// endTurn says what follows an attempt.
func (h *Hub) endTurn(ctx context.Context, traits Traits, message domain.Candidate, outcome domain.Outcome) turn {
	if traits.Machine {
		progress, tries := h.settings.RetryDelays.After(outcome, message.Tries, h.now())
		return turn{Ruling: domain.Ruling{Progress: progress, Tries: tries}}
	}
	record := func(endpoint *domain.EndpointState, now time.Time) domain.Ruling {
		return endpoint.Record(message, outcome, h.settings.RetryDelays, now)
	}
	result, err := h.askEndpoint(ctx, traits, record)
	if err != nil {
		// The outcome must still be settled, or a message that arrived would be sent again.
		h.log.Warn("cannot record how a destination fares", "shop", message.Line.Shop, "error", err)
		return turn{Ruling: record(&domain.EndpointState{}, h.now())}
	}
	return result
}
