package app

import "notify/domain"

// ConversationReader reads the projections behind an order's conversations.
type ConversationReader interface {
	// Conversation returns nil if no message has begun it.
	Conversation(order domain.OrderKey, key string) (*domain.KnownConversation, error)
	// Conversations lists an order's, at all destinations.
	Conversations(order domain.OrderKey) ([]domain.KnownConversation, error)
	// OrderEvents lists the latest of an order's refunds and shipments that were raised while its messages were edited, oldest first.
	OrderEvents(order domain.OrderKey) ([]domain.EventRef, error)
}
