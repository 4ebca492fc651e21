package main

import (
	"fmt"
	"testing"

	"notify/app"
	"notify/domain"
)

// BenchmarkFindingAConversation should take about as long in a shop with many as in one with few.
func BenchmarkFindingAConversation(b *testing.B) {
	for _, count := range []int{100, 50_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			w := newWorld(b, "")
			w.converse(ruleForNewOrders)
			store := w.server.store
			order := func(i int) domain.OrderKey { return domain.OrderKey{Source: "eshop", Order: fmt.Sprint(i % count)} }
			change := &app.Change{ShopID: "kavarna"}
			for i := range count {
				change.Log(0, domain.DeliveryAttempted{Begins: &domain.ConversationStart{OrderKey: order(i), Key: "key"}})
			}
			must(store.Commit(w.ctx, change))(b)
			w.awaitChained()
			view := store.View(w.ctx, "kavarna")
			for i := 0; b.Loop(); i += 7919 {
				if must(view.Conversation(order(i), "key"))(b) == nil {
					b.Fatal("a conversation is missing")
				}
			}
		})
	}
}
