package sources

import (
	"errors"
	"time"

	"notify/app"
	"notify/domain"
)

const (
	// signsSpan is how far back a check that follows no other looks for what went wrong with the webhooks.
	signsSpan = time.Hour
	maxSigns  = 20
)

// noteSigns tells a plan what has gone wrong with a source's webhooks since a time.
func noteSigns(view app.View, plan *Plan, sourceID string, since time.Time) error {
	for _, kind := range domain.TypesOf(domain.WebhooksRefused{}, domain.WebhookUnreadable{}) {
		entries, err := view.Entries(app.EntryFilter{Page: app.Page{Since: since, Newest: true, Limit: maxSigns}, Rare: kind})
		if err != nil {
			return err
		}
		for _, entry := range entries {
			switch fact := entry.Fact.(type) {
			case domain.WebhooksRefused:
				plan.Refused = plan.Refused || fact.Source == sourceID && fact.Fault == domain.FaultWrongSignature
			case domain.WebhookUnreadable:
				if fact.Source != sourceID {
					continue
				}
				payload, err := view.Payload(fact.Webhook)
				switch {
				case errors.Is(err, domain.ErrErased):
				case err != nil:
					return err
				default:
					plan.Unreadable = append(plan.Unreadable, *payload.Webhook)
				}
			}
		}
	}
	return nil
}
