package main

import (
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
)

func TestTheDemoHasAPastAndButtonsThatActOnTheRealHub(t *testing.T) {
	w := sqliteWorld(t)
	taken := must(net.Listen("tcp", anyPort))(t)
	defer taken.Close()
	s := must(w.program().startShow(w.ctx, taken.Addr().String(), w.settings.Log, 2))(t)
	t.Cleanup(func() { must(0, s.stop())(t) })
	equal(t, "the demo's clock", s.use.commands.Now(), w.clock.Now())
	w.publicURL = s.url
	inSlack := func() int {
		w.clock.Advance(time.Minute)
		if err := s.store.AwaitIdle(w.ctx); err != nil {
			t.Fatal(err)
		}
		return len(slices.DeleteFunc(s.inbox.Messages(), func(message inbox.Received) bool { return message.Kind != inbox.Slack }))
	}

	c := w.newWebClient()
	overview := c.get(must(s.use.commands.Links.IssueLink(w.ctx, demoShop, demoOperator))(t)+"?lang=en").press("Sign in", nil)
	overview.want(http.StatusOK, "1 message for “Sklad” was not delivered")
	contains(t, overview.body, s.inbox.PageURL())
	before := inSlack()
	if before < 10 {
		t.Errorf("the past has only %d messages in Slack", before)
	}
	overview.press("Place an order", nil).want(http.StatusOK)
	shop := must(s.use.commands.Log.Shop(w.ctx, demoShop))(t)
	last := s.inbox.Messages()[len(s.inbox.Messages())-1]
	page := c.get(s.inbox.PageURL()).want(http.StatusOK, last.At.In(shop.Zone()).Format("2 Jan 15:04:05"))
	equal(t, "unfolded messages in the inbox, one for each service", strings.Count(page.body, `class="message" open`), 3)
	equal(t, "messages after an order", inSlack(), before+1)
	overview.press("Send a repeat", nil).follow(eventLink).want(http.StatusOK, "The same webhook came again")
	overview.press("Break Slack", nil).want(http.StatusOK, "Prodej · Held").press("Mend Slack", nil)
	equal(t, "messages after a repeat and a break", inSlack(), before+1)
	c.post(consoleBase+"/destinations/sales/test", nil).want(http.StatusOK, "was delivered")
	equal(t, "messages after a test", inSlack(), before+3)

	overview.press("Place an order", nil)
	inSlack()
	for _, button := range []string{"Pay it", "Ship it"} {
		overview.press(button, nil).want(http.StatusOK, "its first message changes")
		inSlack()
	}
	thread := slices.DeleteFunc(s.inbox.Messages(), func(m inbox.Received) bool { return m.ReplyTo == 0 || !strings.Contains(m.Text, s.latest) })
	equal(t, "replies to the new order", len(thread), 2)
	current, _ := s.inbox.Current(thread[0].ReplyTo)
	contains(t, current.Text, "Zaplaceno", "Odesláno")
}
