package domain

import "time"

// ReviewConversations asks for an edit of each of an order's first messages, since the order may have changed.
type ReviewConversations struct{ OrderKey }

func (ReviewConversations) Name() string { return "review_conversations" }

// EditMessage makes one conversation's first message show how its order stands when the task runs.
type EditMessage struct {
	OrderKey
	// Key is the conversation's.
	Key string `json:"key"`
	// Since is when it was asked for.
	Since    time.Time `json:"since"`
	Failures int       `json:"failures,omitempty"`
}

func (EditMessage) Name() string { return "edit" }
