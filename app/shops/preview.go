package shops

import (
	"maps"
	"slices"
	"time"

	"notify/app/deliver"
	"notify/app/process"
	"notify/app/rules"
	"notify/domain"
)

// previewID stands in for the ids that only a real delivery has.
const previewID = "00000000-0000-0000-0000-000000000000"

// Previewer shows what a rule would send. It needs no store.
type Previewer struct {
	Rulebook rules.Rulebook
	Channels deliver.Channels
}

// RulePreview is what a rule makes of one event.
type RulePreview struct {
	Event      domain.Event
	Evaluation domain.Evaluation
	// Fallback says why the built-in message stands in for the rule's own.
	Fallback domain.Reason
	// Channels has the message, whether or not the rule matched, for each type of destination.
	Channels []ChannelPreview
}

// ChannelPreview is a message as one type of destination gets it.
type ChannelPreview struct {
	Type string
	deliver.Preview
}

// PreviewRule evaluates and formats an event through the code that real messages go through.
// Without an event it takes a sample. A rule's mistakes come back as domain.Problems.
func (p Previewer) PreviewRule(shop domain.Shop, rule domain.Rule, event *domain.Event) (RulePreview, error) {
	compiled, problems := p.Rulebook.Compile(rule, shop.Locale())
	if len(problems) > 0 {
		return RulePreview{}, problems
	}
	trigger := compiled.Trigger()
	sample := event == nil
	if sample {
		event = new(p.Rulebook.Sample(trigger.Events[0], shop.Locale()))
		if trigger.Silence > 0 {
			event.Detail.Silence = &domain.Silence{Hours: int(trigger.Silence / time.Hour), LastOrderAt: event.At.Add(-trigger.Silence)}
		}
	}
	if !trigger.Hears(event.Name) {
		return RulePreview{}, domain.Fail(domain.Invalid, "preview.other_event", rule.ID, event.Name)
	}
	preview := RulePreview{Event: *event, Evaluation: compiled.Evaluate(*event)}
	if sample && event.Detail.List != nil {
		own := sampleListOf(compiled, *event)
		// An empty list would not show what the message looks like.
		preview.Evaluation = compiled.Evaluate(own)
		if own.Detail.List.Count > 0 {
			event, preview.Event = &own, own
		}
	}
	message, fallback := compiled.Render(*event, preview.Evaluation.Result)
	preview.Fallback = fallback
	part, _ := compiled.Narrow(*event)
	if trigger.Digest > 0 {
		message = compiled.RenderDigest(process.DigestOf(part, message, trigger.Digest))
	}
	for _, name := range slices.Sorted(maps.Keys(p.Channels)) {
		msg := domain.OutboundMessage{DeliveryID: previewID, Message: message}
		if p.Channels.Traits(domain.Destination{Type: name}).Machine {
			if event.Name.Scheduled() && event.Name != domain.ListOrders {
				continue
			}
			msg = domain.OutboundMessage{DeliveryID: previewID, EnvelopeID: previewID, Event: part}
		}
		formatted, err := p.Channels.Preview(firstOfType(shop, rule, name), msg)
		if err != nil {
			return preview, err
		}
		preview.Channels = append(preview.Channels, ChannelPreview{Type: name, Preview: formatted})
	}
	return preview, nil
}

// sampleListOf keeps of a sample list the orders and items that a rule would.
func sampleListOf(rule rules.CompiledRule, sample domain.Event) domain.Event {
	list := domain.OrderList{Since: sample.Detail.List.Since, Examined: sample.Detail.List.Examined}
	var sums domain.ProductSums
	for _, order := range sample.Detail.List.Orders {
		one := domain.Event{Name: sample.Name, At: sample.At, Detail: domain.Detail{Order: &order}}
		if !rule.Evaluate(one).Result.Sends() {
			continue
		}
		one, _ = rule.Narrow(one)
		order = *one.Detail.Order
		list.Orders, list.Totals, list.Outstanding = append(list.Orders, order), list.Totals.Add(order.Total), list.Outstanding.Add(order.Outstanding)
		sums.Add(order)
	}
	list.Products = sums.Products()
	list.Count, list.ProductCount = len(list.Orders), len(list.Products)
	sample.Detail.List = &list
	return sample
}

// firstOfType returns the rule's first destination of a type, or else one without settings.
func firstOfType(shop domain.Shop, rule domain.Rule, typeName string) domain.Destination {
	for _, id := range rule.To {
		if to := shop.Destination(id); to != nil && to.Type == typeName {
			return *to
		}
	}
	return domain.Destination{Type: typeName}
}
