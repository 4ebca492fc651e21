package sources

import (
	"slices"

	"notify/app"
	"notify/domain"
)

// maxEntities bounds the tasks that one webhook makes, all in one transaction.
const maxEntities = 10_000

// maxReasonText bounds what an unreadable webhook can put into the log for ever.
const maxReasonText = 300

// WebhookURL is where a source sends its webhooks.
func WebhookURL(publicURL, shopID, sourceID string) string {
	return publicURL + "/webhooks/" + shopID + "/" + sourceID
}

// GrantURL is where a shop posts the credentials that its owner has approved.
func GrantURL(publicURL, shopID, sourceID string) string {
	return WebhookURL(publicURL, shopID, sourceID) + "/grant"
}

// Signals translates a logged webhook. A *domain.Error says why it is unreadable.
func (t Types) Signals(view app.View, source domain.Source, entry domain.Entry) ([]domain.Signal, error) {
	payload, err := view.Payload(entry.ID)
	if err != nil {
		return nil, err
	}
	signals, err := t.Translate(source, *payload.Webhook)
	for i := range signals {
		if signals[i].At.IsZero() {
			signals[i].At = entry.At
		}
	}
	return signals, err
}

// Translate is Signals for a webhook in hand.
func (t Types) Translate(source domain.Source, webhook domain.Webhook) ([]domain.Signal, error) {
	adapter, known := t[source.Type]
	if !known {
		return nil, domain.Fail(domain.Invalid, "webhook.unknown_source", source.Type)
	}
	signals, err := adapter.Translate(source, webhook)
	if err != nil {
		return nil, &domain.Error{Code: domain.Invalid, Reason: domain.ReasonOf(err).Cut(maxReasonText)}
	}
	if len(signals) > maxEntities {
		return nil, domain.Fail(domain.Invalid, "webhook.too_many_entities", len(signals), maxEntities)
	}
	return signals, nil
}

// Skim gives what little can be told of a webhook that Translate refuses.
func (t Types) Skim(source domain.Source, webhook domain.Webhook) []domain.Signal {
	if skimmer, ok := t[source.Type].(Skimmer); ok {
		return skimmer.Skim(webhook)
	}
	return nil
}

// Arrival describes a webhook that is taken to be new, and returns the hashes of all the keys that would make it a repeat.
func Arrival(keys app.Hasher, shopID, sourceID string, webhook domain.Webhook) (arrival domain.Arrival, repeatKeys []string) {
	repeatKeys = slices.Concat(webhook.RepeatKeys, webhook.FormerKeys)
	for i, key := range repeatKeys {
		repeatKeys[i] = keys.Fingerprint("repeat", shopID, sourceID, key)
	}
	claimed := slices.Compact(slices.Sorted(slices.Values(repeatKeys[:len(webhook.RepeatKeys)])))
	return domain.Arrival{Source: sourceID, Topic: webhook.Topic, Keys: claimed}, repeatKeys
}

// FirstCopy returns the earlier webhook that has one of the repeat keys, or zero.
func FirstCopy(view app.View, repeatKeys []string) (domain.EntryID, error) {
	for _, key := range repeatKeys {
		if first, err := view.FirstWebhook(key); first != 0 || err != nil {
			return first, err
		}
	}
	return 0, nil
}

// Mask hides the credentials in a stored body. Its source may have been removed or given another type since, so every adapter looks.
func (t Types) Mask(body []byte) []byte {
	for _, source := range t {
		body = source.Mask(body)
	}
	return body
}
