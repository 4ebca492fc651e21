package domain

import (
	"cmp"
	"fmt"
	"time"
)

// Arrival is a stored webhook. Its payload is the Webhook.
type Arrival struct {
	Source string `json:"source"`
	Topic  string `json:"topic,omitempty"`
	// Keys are the hashed repeat keys of a first copy.
	Keys     []string `json:"keys,omitempty"`
	RepeatOf EntryID  `json:"repeat_of,omitempty"`
	// OldSecret says that it was signed with a secret that has been replaced, and is honoured only for a while.
	OldSecret bool `json:"old_secret,omitempty"`
}

func (a Arrival) describe(how string) string {
	text := fmt.Sprintf("%s %s %s", cmp.Or(a.Topic, "a webhook"), how, a.Source)
	if a.RepeatOf != 0 {
		text += fmt.Sprintf(": a duplicate of entry %d, so nothing is sent", a.RepeatOf)
	}
	return text
}

// WebhookReceived is a verified request.
type WebhookReceived struct{ Arrival }

func (WebhookReceived) Type() EntryType    { return "webhook.received" }
func (f WebhookReceived) Describe() string { return f.describe("from") }

// WebhookRecovered is a webhook that the source failed to deliver, found by catching up.
type WebhookRecovered struct{ Arrival }

func (WebhookRecovered) Type() EntryType    { return "webhook.recovered" }
func (f WebhookRecovered) Describe() string { return f.describe("recovered by catching up with") }

// WebhookIgnored says why a webhook led to nothing.
type WebhookIgnored struct {
	Source string `json:"source"`
	// Events are those that it stated and no rule listened to.
	Events []EventName `json:"events,omitempty"`
	// Why is empty if the reason is that no rule listens.
	Why Reason `json:"why,omitzero"`
}

func (WebhookIgnored) Type() EntryType    { return "webhook.ignored" }
func (f WebhookIgnored) Describe() string { return cmp.Or(f.Why.String(), "no rule listens to it") }

// WebhookUnreadable is a signed webhook that could not be understood or processed.
type WebhookUnreadable struct {
	Source  string  `json:"source"`
	Webhook EntryID `json:"webhook"`
	Why     Reason  `json:"why"`
}

func (WebhookUnreadable) Type() EntryType { return "webhook.unreadable" }
func (f WebhookUnreadable) Describe() string {
	return fmt.Sprintf("entry %d is unreadable: %s", f.Webhook, f.Why)
}

// WebhookReprocessed says that an unreadable webhook is tried again.
type WebhookReprocessed struct {
	Webhook EntryID `json:"webhook"`
}

func (WebhookReprocessed) Type() EntryType { return "webhook.reprocessed" }
func (f WebhookReprocessed) Describe() string {
	return fmt.Sprintf("entry %d is processed again", f.Webhook)
}

// WebhooksRefused counts requests that failed verification, were too large or could not be stored. Nothing else of them is kept.
type WebhooksRefused struct {
	Source string `json:"source"`
	Fault  Fault  `json:"fault"`
	Count  int    `json:"count"`
	// Since and Until are the times of the first and the last. The first release stored no Until.
	Since time.Time `json:"since"`
	Until time.Time `json:"until,omitzero"`
	// Version is that of the source's settings which refused them, and Origin the domain that the last one named.
	Version int    `json:"version,omitempty"`
	Origin  string `json:"origin,omitempty"`
	// Keys are repeat keys of those that could not be stored, by which a second try is recognised. Unlisted counts any more.
	Keys     []string `json:"keys,omitempty"`
	Unlisted int      `json:"unlisted,omitempty"`
}

func (WebhooksRefused) Type() EntryType { return "source.refused_requests" }
func (f WebhooksRefused) Describe() string {
	return fmt.Sprintf("%s: %d refused. %s", f.Source, f.Count, f.Fault.Reason())
}
