package process

import (
	"notify/app"
	"notify/app/deliver"
	"notify/domain"
)

// reviewConversations has an order's first messages brought up to date after news of the order, or of its refund or shipment.
func reviewConversations(change *app.Change, source string, found findings, priority domain.Priority) {
	order := domain.OrderKey{Source: source}
	switch entity := found.snapshot.Entity; {
	case entity.Kind == domain.KindOrder && (found.snapshot.Order != nil || len(found.occurrences) > 0):
		order.Order = entity.Identity()
	case len(found.occurrences) > 0 && found.occurrences[0].Name.MarksOrder():
		order.Order = found.order
	}
	if order.Order != "" {
		change.Enqueue(deliver.ReviewTask(order, priority, change.Now))
	}
}
