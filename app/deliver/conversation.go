package deliver

import (
	"cmp"
	"strings"

	"notify/app"
	"notify/domain"
)

// conversationKey changes with the place that a destination leads to, so that nothing replies to a message that is elsewhere.
func (o Outbox) conversationKey(shop *domain.Shop, to domain.Destination, order domain.OrderKey, recipient string) string {
	place := cmp.Or(o.Channels.Traits(to).Room, o.Channels.Place(to).Reveal())
	created := shop.State.CreatedAt.UTC().String() // an erased shop's id can be used again
	return o.Keys.Fingerprint("conversation", shop.ID, created, to.ID, to.Type, place, order.Source, order.Order, recipient)
}

// join puts a message into its order's conversation, and returns what to log should it turn out to begin that.
// It returns nil for a message that is not about one order. The lane lets only one of an order's messages decide at a time.
func (o Outbox) join(view app.View, shop *domain.Shop, send domain.SendMessage, msg *domain.OutboundMessage) (*domain.ConversationStart, error) {
	queued, err := app.EntryByID(view, send.Queued)
	if err != nil {
		return nil, err
	}
	fact, _ := queued.Fact.(domain.DeliveryQueued)
	order, isOrder := domain.OrderOfThread(strings.TrimSuffix(fact.Thread, threadSuffix(o.Keys, msg.Recipient)))
	if !isOrder || send.Notice || fact.IsDigest() || fact.Raised == 0 {
		return nil, nil
	}
	if _, _, native := fact.Event.Native(); native {
		// A source's own event names only a number, which may have passed to another order.
		if known, err := view.Order(order.Source, order.Order); known.Holder != "" && known.Holder != order.Order || err != nil {
			return nil, err
		}
	}
	start := &domain.ConversationStart{
		OrderKey: order, Key: o.conversationKey(shop, *shop.Destination(send.Destination), order, msg.Recipient),
		Title:    domain.Because("conversation.title", queued.Subject).In(shop.Locale().Language),
		Outbound: send.Outbound, Raised: fact.Raised,
	}
	known, err := view.Conversation(order, start.Key)
	if err != nil {
		return nil, err
	}
	msg.Conversation = &domain.Conversation{Key: start.Key, Title: start.Title, Urgent: send.Urgent}
	if known != nil && !known.Closed() {
		first := known.First.Begins
		start.Title = first.Title
		msg.Conversation.Title, msg.Conversation.First = first.Title, known.First.Outcome.Reference
		// A new order that was overtaken, or is sent again, must not hide in a thread.
		late := fact.Event == domain.OrderCreated && fact.Evaluated == 0 && fact.Raised != first.Raised
		msg.Conversation.Urgent = send.Urgent || late
	}
	return start, nil
}

// begins returns the conversation that an attempt has begun, if it has.
func (a attempt) begins() *domain.ConversationStart {
	if a.outcome.Disposition != domain.Accepted || a.outcome.Reference == "" || a.replies && !a.outcome.Anew {
		return nil
	}
	return a.start
}
