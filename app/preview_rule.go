package app

import (
	"context"
	"maps"
	"slices"
	"time"

	"notify/domain"
)

// previewID stands in for the ids that only a real delivery has.
const previewID = "00000000-0000-0000-0000-000000000000"

// RulePreview is what a rule makes of one event.
type RulePreview struct {
	Event      domain.Event
	Evaluation domain.Evaluation
	// Fallback says why the built-in message stands in for the rule's own.
	Fallback string
	// Channels has the message, whether or not the rule matched, for each type of destination.
	Channels []ChannelPreview
}

// ChannelPreview is a message as one type of destination gets it.
type ChannelPreview struct {
	Type string
	Preview
}

// PreviewRule evaluates and formats an event through the code that real messages go through.
// Without an event it takes a sample. A rule's mistakes come back as domain.Problems.
func (a Adapters) PreviewRule(shop domain.Shop, rule domain.Rule, event *domain.Event) (RulePreview, error) {
	compiled, problems := a.Rules.Compile(rule, shop.Locale())
	if len(problems) > 0 {
		return RulePreview{}, problems
	}
	trigger := compiled.Trigger()
	if event == nil {
		event = new(a.Rules.Sample(trigger.Events[0], shop.Locale()))
		if trigger.Silence > 0 {
			event.Detail.Silence = &domain.Silence{Hours: int(trigger.Silence / time.Hour), LastOrderAt: event.At.Add(-trigger.Silence)}
		}
	}
	if !trigger.Hears(event.Name) {
		return RulePreview{}, domain.Errorf(domain.Invalid, "rule %s does not listen to %s", rule.ID, event.Name)
	}
	preview := RulePreview{Event: *event, Evaluation: compiled.Evaluate(*event)}
	message, fallback := compiled.Render(*event, preview.Evaluation.Result)
	if preview.Fallback = fallback; trigger.Digest > 0 {
		message = compiled.RenderDigest(domain.Digest{
			Count: 1, Events: map[domain.EventName]int{event.Name: 1},
			Totals: map[domain.EventName]domain.Totals{event.Name: domain.Totals{}.Add(digestAmount(*event))},
			Lines:  []domain.DigestLine{digestLine(message)}, From: event.At, To: event.At.Add(trigger.Digest),
		})
	}
	for _, name := range slices.Sorted(maps.Keys(a.Channels)) {
		destination, msg := domain.Destination{Type: name}, domain.OutboundMessage{DeliveryID: previewID, Message: message}
		if a.traits(destination).Machine {
			if event.Name.Scheduled() {
				continue
			}
			msg = domain.OutboundMessage{DeliveryID: previewID, EnvelopeID: previewID, Event: *event}
		}
		formatted, err := a.Channels[name].Preview(destination, msg)
		if err != nil {
			return preview, err
		}
		preview.Channels = append(preview.Channels, ChannelPreview{Type: name, Preview: formatted})
	}
	return preview, nil
}

// LoggedEvents returns the event that an entry raised or else all those of its trace, with their stored detail.
func (h *Hub) LoggedEvents(ctx context.Context, shopID string, id domain.EntryID) ([]domain.Event, error) {
	view := h.store.View(ctx, shopID)
	entry, err := entryByID(view, id)
	if err != nil {
		return nil, err
	}
	raised := []domain.Entry{entry}
	if _, own := entry.Fact.(domain.EventRaised); !own {
		if raised, err = view.Entries(EntryFilter{Trace: entry.TraceID(), Types: typesOf(domain.EventRaised{})}); err != nil {
			return nil, err
		}
	}
	var events []domain.Event
	for _, entry := range raised {
		fact, _ := entry.Fact.(domain.EventRaised)
		event, err := loggedEvent(view, fact.EventRef)
		if err != nil {
			return nil, err
		}
		events = append(events, event)
	}
	if len(events) == 0 {
		return nil, domain.Errorf(domain.NotFound, "entry %d led to no event; `notify log --type event.raised` lists those that did", id)
	}
	return events, nil
}
