package domain

import (
	"slices"
	"strings"
)

// Conversation is where a message belongs among those about its order, at one destination.
type Conversation struct {
	// Key is the same for all of them, and tells nothing of the order.
	Key string
	// Title names the order and never changes, as the subject of its mails or the name of its thread.
	Title string
	// First is the vendor's reference of the message that began it. It is empty if this one does.
	First string
	// Urgent says that the message must be seen outside the conversation too.
	Urgent bool
}

// FaultMessageGone is why an edit can never succeed.
const FaultMessageGone Fault = "message_gone"

// OrderKey names an order for good, whatever its number.
type OrderKey struct {
	Source string `json:"source"`
	// Order is its Entity's Identity.
	Order string `json:"order"`
}

// OrderOfThread returns the order that a delivery's thread stands for, if any. The thread must not name a recipient.
func OrderOfThread(thread string) (OrderKey, bool) {
	source, entity, _ := strings.Cut(thread, "/")
	order, isOrder := strings.CutPrefix(entity, string(KindOrder)+"/")
	return OrderKey{Source: source, Order: order}, isOrder && order != ""
}

// AboutOrder reports whether such an event can belong to an order.
func (n EventName) AboutOrder() bool {
	return slices.Contains([]Kind{KindOrder, KindPayment, KindRefund, KindDispute, KindInvoice, KindCreditNote, KindShipment, KindReview}, n.Kind())
}

// ConversationStart is what a delivered message that begins a conversation leaves for the later ones.
type ConversationStart struct {
	OrderKey
	// Key and Title are as in Conversation.
	Key   string `json:"key"`
	Title string `json:"title"`
	// Outbound is the entry whose payload was sent, and Raised that of the event.
	Outbound EntryID `json:"outbound"`
	Raised   EntryID `json:"raised"`
}

// KnownConversation is a conversation in the projection of conversations.
type KnownConversation struct {
	// Begun is the entry of First, the attempt that delivered its first message.
	Begun EntryID
	First DeliveryAttempted
	// Edit is the latest try at changing that message, if there was one.
	Edit *MessageEdited
}

// Closed reports whether the first message is known to be gone, so that the next one has to begin anew.
func (c KnownConversation) Closed() bool {
	return c.Edit != nil && c.Edit.Outcome.Fault == FaultMessageGone
}
