package domain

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
