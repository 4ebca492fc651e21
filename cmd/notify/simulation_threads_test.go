package main

import (
	"fmt"
	"slices"
	"strings"

	"notify/adapters/sandbox/inbox"
)

// conversing makes half of the shops keep each order in one conversation: in a Slack app, a Discord forum and mail.
func (s *simulation) conversing(rules string) string {
	if s.seed%2 != 0 {
		return rules
	}
	s.chats, s.deletedAfter = s.inbox, map[int]int{}
	return strings.NewReplacer(
		`type: slack, url: "${SLACK_sales}"`, s.slackApp(simSlack),
		`url: "${DISCORD_warehouse}"`, fmt.Sprintf("threads: true, url: %q", s.inbox.DiscordForumURL(simDiscord)),
		`type: email`, `type: email, threads: true`,
	).Replace(rules)
}

// deleteFirstMessage now and then plays someone who tidies up the Slack channel.
func (s *simulation) deleteFirstMessage() {
	firsts := slices.DeleteFunc(slices.Clone(s.claims), func(c claim) bool {
		return c.to != simSlack || c.replyTo != 0 || c.total == 0 || s.deletedAfter[c.number] != 0
	})
	if s.chats == nil || len(firsts) == 0 || !s.chance(8) {
		return
	}
	doomed := firsts[max(len(firsts)-1-s.random.IntN(2), 0)]
	s.inbox.Delete(doomed.number)
	s.deletedAfter[doomed.number] = s.inbox.Counts().Accepted
	s.describe("%s is deleted", doomed)
}

// conversationModel is what people have done in the chats. It is empty in a shop without conversations.
type conversationModel struct {
	chats *inbox.Inbox
	// deletedAfter has, for each deleted message, the number of the latest that had arrived by then.
	deletedAfter map[int]int
}

// checkConversation wants an order's later messages to answer its first, and that one to be true in the end.
func (a *audit) checkConversation(order *modelOrder, to string) {
	var heard []claim
	for kind := range audience {
		heard = append(heard, a.heard[topic{order, kind, to}]...)
	}
	// A message without the detail cannot be told from one about another order with the same number.
	heard = slices.DeleteFunc(heard, func(c claim) bool { return c.total == 0 })
	slices.SortFunc(heard, func(a, b claim) int { return a.number - b.number })
	var first claim
	for _, c := range heard {
		deleted := a.deletedAfter[first.number] != 0 && a.deletedAfter[first.number] < c.number
		switch parent := a.claimNumbered(c.replyTo); {
		case first.number != 0 && !deleted:
			if c.replyTo != first.number {
				a.wrong("%s is not in the thread of %s", c, first)
			}
		case c.replyTo == 0:
			first = c
		case parent.total == 0 && slices.Contains(order.codes, parent.code):
			first = parent
		default:
			a.wrong("%s is in the thread of %s", c, parent)
		}
	}
	if now, exists := a.chats.Current(first.number); exists && to != simMail && !order.deleted() {
		a.checkFirstMessage(order, first, now.Text)
	}
}

func (a *audit) checkFirstMessage(order *modelOrder, first claim, text string) {
	paid := strings.Contains(text, "✅ Paid") || first.kind == claimPaid && !strings.Contains(text, "Payment taken back")
	cancelled := strings.Contains(text, "❌ Cancelled") || first.kind == claimCancelled && !strings.Contains(text, "Restored")
	if paid != order.paid.stands() && !order.cashDesk || cancelled != order.cancelled.stands() {
		a.wrong("%s now reads %q, and %s is paid: %t, cancelled: %t", first, text, order, order.paid.stands(), order.cancelled.stands())
	}
}

func (m *shopModel) claimNumbered(number int) claim {
	if i := slices.IndexFunc(m.claims, func(c claim) bool { return c.number == number }); i >= 0 {
		return m.claims[i]
	}
	return claim{}
}
