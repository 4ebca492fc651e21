package deliver

import (
	"slices"
	"strconv"

	"notify/app"
	"notify/domain"
	"notify/templates/words"
)

// marked returns a message with a line above its body that says how its order stands. The rest keeps its words, and pings nobody.
func marked(message domain.Message, marks domain.OrderMarks, language domain.Language) domain.Message {
	message.Mentions = nil
	if marks.Status != "" {
		marks.Status = words.In(language).Or("code."+marks.Status, marks.Status)
	}
	if line := marks.Reason(); !line.IsZero() {
		message.Body = "**" + domain.EscapeMarkdown(line.In(language)) + "**\n\n" + message.Body
	}
	return message
}

// marksOf says how an order stands for the readers of a delivery's message.
func marksOf(view app.View, order domain.OrderKey, delivery domain.DeliverySpec) (domain.OrderMarks, error) {
	first, err := loggedEventOf(view, delivery)
	if err != nil {
		return domain.OrderMarks{}, err
	}
	history, err := historyOf(view, order)
	// Whoever deals with only some items is not told of refunds and parcels, which may be for the others.
	if err == nil && !delivery.Partial {
		err = addRefundsAndShipments(view, order, &history)
	}
	return history.Marks(first), err
}

// loggedEventOf returns the event that a delivery's message was written from.
func loggedEventOf(view app.View, delivery domain.DeliverySpec) (domain.Event, error) {
	entry, err := app.EntryByID(view, max(delivery.Raised, delivery.Evaluated))
	if err != nil {
		return domain.Event{}, err
	}
	var ref domain.EventRef
	switch fact := entry.Fact.(type) {
	case domain.EventRaised:
		ref = fact.EventRef
	case domain.EventEvaluated:
		ref = fact.EventRef
	}
	return app.LoggedEvent(view, ref)
}

func historyOf(view app.View, order domain.OrderKey) (history domain.OrderHistory, err error) {
	known, err := view.Order(order.Source, order.Order)
	if err != nil {
		return history, err
	}
	detail, err := app.StoredDetail(view, known.Detail)
	if err != nil {
		return history, err
	}
	if detail != nil && detail.Order != nil {
		history.Order = *detail.Order
	}
	var state domain.OrderState
	if known.State != nil {
		state = *known.State
	}
	// An event that came without its detail has left the state as it was.
	raised := func(event domain.EventName, round int) domain.EntryID {
		var id domain.EntryID
		if err == nil {
			id, err = view.FirstEntry(domain.Occurrence{Name: event, Transition: strconv.Itoa(round)}.Once(order.Source, domain.Entity{Key: order.Order}))
		}
		return id
	}
	state.Paid.Set = state.Paid.Set || raised(domain.OrderPaid, state.Paid.Round) > known.Detail
	state.Cancelled.Set = state.Cancelled.Set || raised(domain.OrderCancelled, state.Cancelled.Round) > known.Detail
	history.Order, history.Deleted = state.Refresh(history.Order), raised(domain.OrderDeleted, 0) > known.Detail
	return history, err
}

func addRefundsAndShipments(view app.View, order domain.OrderKey, history *domain.OrderHistory) error {
	refs, err := view.OrderEvents(order)
	if err != nil {
		return err
	}
	seen := map[domain.Entity]bool{}
	for _, ref := range slices.Backward(refs) {
		if seen[ref.Entity] {
			continue
		}
		seen[ref.Entity] = true
		switch detail, err := app.StoredDetail(view, ref.Detail); {
		case err != nil:
			return err
		case detail == nil:
		case detail.Refund != nil:
			history.Refunds = append(history.Refunds, *detail.Refund)
		case detail.Shipment != nil:
			history.Shipments = append(history.Shipments, *detail.Shipment)
		}
	}
	return nil
}
