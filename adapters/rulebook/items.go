package rulebook

import (
	"slices"

	"notify/adapters/rulebook/condition"
	"notify/adapters/rulebook/value"
	"notify/domain"
)

var (
	itemType = value.RecordType[domain.Item]()
	// orderEvents stands for the events whose variable is `order`.
	orderEvents = []domain.EventName{domain.OrderCreated}
)

// Narrows implements rules.Rulebook.
func (b *Rulebook) Narrows(rule domain.Rule) bool {
	if !isBlank(rule.Items) {
		return true
	}
	return rule.Template != "" && slices.ContainsFunc(b.gallery(), func(ready *readyRule) bool { return ready.id == rule.Template && ready.Items != "" })
}

// compileItems returns nil for a rule that is about the whole order. A template's condition is copied into the rule.
func compileItems(rule *domain.Rule, ready *readyRule, events []domain.EventName, problems *domain.Problems) *condition.Selection {
	path := "items"
	if isBlank(rule.Items) {
		rule.Items = ""
		if ready == nil || ready.Items == "" {
			return nil
		}
		rule.Items, path = ready.Items, "events"
	}
	if at := slices.IndexFunc(events, func(event domain.EventName) bool { return !hasItems(event) }); at >= 0 {
		problems.Add(path, "items.no_order", events[at])
		return nil
	}
	var read value.Trace
	selection, err := condition.CompileSelection(rule.Items, read.Follow(itemType, itemVariable), ready.schema(orderEvents))
	switch {
	case err != nil:
		problems.AddError(path, err)
	case len(read.Named) == 0: // it would pick all or none, and give one supplier the others' goods
		problems.Add(path, "items.not_of_item")
	}
	return selection
}

// itemVariable is one item's name among the variables.
const itemVariable = "order.items[]"

func hasItems(event domain.EventName) bool {
	return event.Kind() == domain.KindOrder || event == domain.ListOrders
}

func (r *compiledRule) Narrow(event domain.Event) (domain.Event, domain.Evaluation) {
	event, evaluation := r.narrow(event)
	return r.prepared(event), evaluation
}

// narrow leaves a part as it is, so a message can be written again from what a program was to get.
func (r *compiledRule) narrow(event domain.Event) (domain.Event, domain.Evaluation) {
	order := event.Detail.Order
	switch {
	case r.items == nil, order == nil && event.Name.Kind() != domain.KindOrder, order != nil && order.Partial:
		return event, domain.Evaluation{Result: domain.Matched}
	case order == nil && event.Name == domain.OrderDeleted && event.Missing == "": // it was never seen
		return event, domain.Evaluation{Result: domain.NotMatched, Why: domain.Because("verdict.no_items")}
	case order == nil:
		return event, withheld(domain.Because("condition.no_detail"))
	}
	items, evaluation := r.pick(event)
	event.Detail.Order = new(order.Part(items))
	return event, evaluation
}

// pick finds the order's items that meet the rule's condition. It gives none unless it can tell of all.
func (r *compiledRule) pick(event domain.Event) ([]domain.Item, domain.Evaluation) {
	order := event.Detail.Order
	if order.MoreItems > 0 {
		return nil, withheld(domain.Because("items.too_many", len(order.Items)))
	}
	if len(order.Items) == 0 {
		return nil, domain.Evaluation{Result: domain.NotMatched, Why: domain.Because("verdict.no_items")}
	}
	all := value.List{Len: len(order.Items), At: func(i int) value.Value { return value.Read(itemType, &order.Items[i]) }}
	picked, err := r.items.Pick(all, r.scope(event))
	if err != nil {
		return nil, withheld(domain.ReasonOf(err))
	}
	if len(picked) == 0 {
		return nil, domain.Evaluation{Result: domain.NotMatched, Why: domain.Because("verdict.no_item_matches", all.Len)}
	}
	items := make([]domain.Item, len(picked))
	for i, at := range picked {
		items[i] = order.Items[at]
	}
	return items, domain.Evaluation{Result: domain.Matched, Why: domain.Because("verdict.items_match", len(items), all.Len)}
}

func withheld(why domain.Reason) domain.Evaluation {
	return domain.Evaluation{Result: domain.Withheld, Why: domain.Because("verdict.withheld", why)}
}

// standard is an event's built-in message. That of a part has the goods and where to ship them, whatever the event.
func (r *compiledRule) standard(event domain.EventName) *builtIn {
	whole := r.book.builtIn(string(event), r.locale.Language)
	if r.items == nil || !hasItems(event) {
		return whole
	}
	part := r.book.builtIn(string(event.Kind())+".part", r.locale.Language).layout().over(whole.layout())
	part.label = whole.layout().label
	return &builtIn{compiled: func() (layout, domain.Problems) { return part, nil }}
}

// streetVariable is what the built-in message of a part shows beyond those for staff.
const streetVariable = "order.shipping_address.street"

// shipsPart reports whether the rule gives its reader the address without naming it: in the built-in fields, or in a list's file.
func (r *compiledRule) shipsPart(inMessage []string) bool {
	if r.items == nil {
		return false
	}
	if r.trigger.Hears(domain.ListOrders) {
		return !r.showsOf(inMessage).byProduct()
	}
	return !r.standsAlone && r.message.fields == nil
}

// traceItems reports what the condition on items reads.
func (r *compiledRule) traceItems(trace *value.Trace) {
	if r.items != nil {
		_, _ = condition.CompileSelection(r.rule.Items, trace.Follow(itemType, itemVariable), r.ready.schema(orderEvents).Followed(trace))
	}
}
