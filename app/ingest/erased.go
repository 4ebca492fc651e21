package ingest

import (
	"errors"

	"notify/app"
	"notify/app/sources"
	"notify/domain"
)

// eraseIfCovered erases a routed webhook that brings an erased buyer's data again. One whose
// detail a task is still to read is left to that task. signals is empty if it is unreadable.
func (r Router) eraseIfCovered(view app.View, change *app.Change, entry domain.Entry, signals []domain.Signal) error {
	if !change.Shop.State.HasErased {
		return nil
	}
	for _, task := range change.Tasks {
		if cmd, _ := task.Command.(domain.ProcessSignal); cmd.Carried && cmd.Webhook == entry.ID {
			return nil
		}
	}
	if len(signals) == 0 {
		payload, err := view.Payload(entry.ID)
		if errors.Is(err, domain.ErrErased) {
			return nil
		} else if err != nil {
			return err
		}
		signals = r.Sources.Skim(*change.Shop.Source(entry.Arrival().Source), *payload.Webhook)
	}
	covers, err := r.covers(view, change.Shop, entry, signals)
	covered := len(covers) > 0
	if first := entry.Arrival().RepeatOf; first != 0 && !covered && err == nil {
		_, unread := view.Payload(first)
		covered = errors.Is(unread, domain.ErrErased)
	}
	for _, cover := range covers {
		cover.Extend(change, entry.TraceID())
	}
	if covered {
		change.EraseArrival(entry.ID, entry.TraceID())
	}
	return err
}

// covers is empty unless every signal is about an erased buyer.
func (r Router) covers(view app.View, shop *domain.Shop, entry domain.Entry, signals []domain.Signal) (covers []sources.Cover, err error) {
	_, recovered := entry.Fact.(domain.WebhookRecovered)
	for _, signal := range signals {
		if signal.Fetch && signal.Buyer == (domain.Buyer{}) {
			return nil, nil // it holds only ids
		}
		ids := sources.NewIdentifier(view, shop, *shop.Source(entry.Arrival().Source), signal.Instance)
		news := domain.ProcessSignal{Webhook: entry.TraceID(), Arrived: entry.At, Recovered: recovered, Signal: signal}
		cover, err := ids.Erasures(r.Store, shop).Cover(news, signal.Detail, nil)
		if !cover.Erased {
			return nil, err
		}
		covers = append(covers, cover)
	}
	return covers, nil
}
