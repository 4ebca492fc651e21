package app

import (
	"context"
	"time"

	"notify/domain"
)

// turn is a ruling on a message by the record that all who send to its destination share.
type turn struct {
	domain.Ruling
	// next is when the pace lets the following send start.
	next time.Time
}

// changePacing changes the record of a webhook or of the mail server.
func (h *Hub) changePacing(ctx context.Context, traits Traits, change func(pacing *domain.Pacing, now time.Time)) error {
	return h.store.Pace(ctx, h.store.Fingerprint("pace", traits.PaceKey.Reveal()), func(pacing *domain.Pacing, now time.Time) {
		pacing.Rewind(now)
		change(pacing, now)
	})
}

func (h *Hub) askPacing(ctx context.Context, traits Traits, decide func(*domain.Pacing, time.Time) domain.Ruling) (result turn, err error) {
	err = h.changePacing(ctx, traits, func(pacing *domain.Pacing, now time.Time) {
		result = turn{Ruling: decide(pacing, now), next: pacing.ReadyAt(traits.Paces)}
		// In an outage the gate stays open, so that each new message learns why it waits.
		if pacing.Outage != nil && result.Progress.Status != domain.Queued && result.Progress.Status != domain.Retrying {
			result.next = time.Time{}
		}
	})
	return result, err
}

// takeTurn asks whether a message may be sent now. A program has no pace and no outages.
func (h *Hub) takeTurn(ctx context.Context, traits Traits, message domain.Candidate) (turn, error) {
	if traits.Machine {
		return turn{Ruling: domain.Ruling{Progress: domain.Progress{Status: domain.InProgress}}}, nil
	}
	return h.askPacing(ctx, traits, func(pacing *domain.Pacing, now time.Time) domain.Ruling {
		return pacing.Ask(message, traits.Paces, now)
	})
}

// endTurn says what follows an attempt.
func (h *Hub) endTurn(ctx context.Context, traits Traits, message domain.Candidate, outcome domain.Outcome) turn {
	if traits.Machine {
		progress, tries := h.settings.RetryDelays.After(outcome, message.Tries, h.now())
		return turn{Ruling: domain.Ruling{Progress: progress, Tries: tries}}
	}
	record := func(pacing *domain.Pacing, now time.Time) domain.Ruling {
		return pacing.Record(message, outcome, h.settings.RetryDelays, now)
	}
	result, err := h.askPacing(ctx, traits, record)
	if err != nil {
		// The outcome must still be settled, or a message that arrived would be sent again.
		h.log.Warn("cannot record how a destination fares", "shop", message.Line.Shop, "error", err)
		return turn{Ruling: record(&domain.Pacing{}, h.now())}
	}
	return result
}
