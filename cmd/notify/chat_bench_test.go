package main

import (
	"fmt"
	"testing"

	"notify/app/deliver"
	"notify/domain"
)

// BenchmarkBotRemoved shows how the cost of a chat's removing the bot grows with the number of shops, all of which are looked through.
func BenchmarkBotRemoved(b *testing.B) {
	for _, shops := range []int{20, 1000} {
		b.Run(fmt.Sprint(shops), func(b *testing.B) {
			w := newWorld(b, "")
			w.settings = withSandboxApps(w.settings, w.inbox)
			w.start()
			w.fillFleet(shops)
			for chat := 1; b.Loop(); chat++ {
				place := domain.ChatPlace{Proves: "chat", Settings: domain.Settings{"chat": {Text: domain.Secret(fmt.Sprint(chat))}}}
				must(0, w.server.use.webhooks.Chats.HandleEvent(w.ctx, "telegram", deliver.BotEvent{Place: place, Removed: "telegram_removed"}))(b)
			}
		})
	}
}
