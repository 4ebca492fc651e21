package query

import (
	"context"
	"slices"
	"time"

	"notify/app"
	"notify/domain"
)

// Happening is an event, a digest, a notice, or a webhook that has led to no event or still waits, with its messages.
type Happening struct {
	// Entry is the headline. A digest's is the one that gathered its first event, and a notice's the one that queued it.
	Entry domain.Entry
	Event domain.Event
	// Amount is the event's, also once its detail has been erased.
	Amount *domain.Money
	// Verdicts are each rule's latest on the event.
	Verdicts []domain.Verdict
	// Digests names the rules in whose digests the event is. Their messages are among its Deliveries.
	Digests    []string
	Deliveries []domain.Delivery
	// Notice is a notice's title, unless that has been erased.
	Notice string
	// Mail is set for a notice that went to the owners' own addresses. Its headline is the entry that says so.
	Mail OwnerMail
	// Waits are the entities of a webhook that are still to be processed.
	Waits []Wait
}

// happeningOf reads all that needs no payload.
func (l Log) happeningOf(ctx context.Context, entry domain.Entry) (happening Happening, err error) {
	happening.Entry = entry
	if happening.Deliveries, err = l.Store.DeliveriesUnder(ctx, entry.Shop, entry.ID); err != nil {
		return happening, err
	}
	switch fact := entry.Fact.(type) {
	case domain.EventRaised:
		err = l.followVerdicts(ctx, &happening, fact)
	case domain.OwnersMailed:
		happening.Mail, err = l.ownerMailOf(ctx, entry, fact)
	}
	for i := 0; i < len(happening.Deliveries) && err == nil; i++ {
		happening.Deliveries[i], err = l.explained(ctx, happening.Deliveries[i])
	}
	return happening, err
}

// followVerdicts adds what became of an event after its rules' waits, and in their digests.
func (l Log) followVerdicts(ctx context.Context, happening *Happening, raised domain.EventRaised) error {
	entry := happening.Entry
	happening.Verdicts = slices.Clone(raised.Verdicts)
	// A reminder that no longer holds is left out of the digests that are sent from then on.
	withdrawn := map[string]time.Time{}
	if slices.ContainsFunc(raised.Verdicts, func(verdict domain.Verdict) bool { return verdict.Result == domain.Waiting }) {
		for later, err := range l.Entries(ctx, entry.Shop, following(entry, domain.EventEvaluated{})) {
			if err != nil {
				return err
			}
			look, _ := later.Fact.(domain.EventEvaluated)
			i := slices.IndexFunc(raised.Verdicts, func(verdict domain.Verdict) bool { return verdict.Rule == look.Verdict.Rule })
			if look.Raised == entry.ID && i >= 0 {
				happening.Verdicts[i] = look.Verdict
				delete(withdrawn, look.Verdict.Rule)
				if !look.Verdict.Result.Sends() {
					withdrawn[look.Verdict.Rule] = later.At
				}
			}
		}
	}
	digests, err := l.Store.DigestsOf(ctx, entry.Shop, entry.ID)
	for _, digest := range digests {
		deliveries, err := l.Store.DeliveriesUnder(ctx, entry.Shop, digest.Headline)
		if err != nil {
			return err
		}
		at, left := withdrawn[digest.Rule]
		if left {
			deliveries = slices.DeleteFunc(deliveries, func(d domain.Delivery) bool { return d.Status != domain.Delivered || !d.UpdatedAt.Before(at) })
		}
		if !left || len(deliveries) > 0 {
			happening.Digests, happening.Deliveries = append(happening.Digests, digest.Rule), append(happening.Deliveries, deliveries...)
		}
	}
	return err
}

// following selects the later entries of one type about the same thing. A mass event's trace is long, so the subject is preferred.
func following(entry domain.Entry, kind domain.Fact) app.EntryFilter {
	filter := app.EntryFilter{Page: app.Page{After: entry.ID}, Subject: entry.Subject, Types: domain.TypesOf(kind)}
	if entry.Subject == "" {
		filter.Trace = entry.TraceID()
	}
	return filter
}

func (h *Happening) readPayload(view app.View) (err error) {
	switch fact := h.Entry.Fact.(type) {
	case domain.EventRaised:
		h.Event, err = app.LoggedEvent(view, fact.EventRef)
		h.Amount = h.Event.Detail.Amount()
		if err == nil && h.Event.Missing == domain.FaultErased && fact.Detail != 0 {
			h.Amount, err = keptAmount(view, fact.Detail)
		}
	case domain.DeliveryQueued:
		payload, err := view.Payload(h.Entry.ID)
		if domain.CodeOf(err) == domain.Internal {
			return err
		}
		if payload.Outbound != nil {
			h.Notice = payload.Outbound.Message.Title
		}
	}
	return err
}

// keptAmount returns the amount of a detail that has been erased, if it had one.
func keptAmount(view app.View, detail domain.EntryID) (*domain.Money, error) {
	entry, err := app.EntryByID(view, detail)
	if amount := entry.Snapshot().Amount; amount != nil || err != nil {
		return amount, err
	}
	for later, err := range app.Entries(view, following(entry, domain.AmountKept{})) {
		if kept, _ := later.Fact.(domain.AmountKept); kept.Detail == detail || err != nil {
			return &kept.Amount, err
		}
	}
	return nil, nil
}
