package main

import (
	"net/http"
	"net/url"
	"testing"
)

const chatsAndERP = shoptetShop + `
owners: [owner@example.com]
destinations:
  - {id: sales, type: slack, url: "${SLACK_sales}"}
  - {id: store, type: discord, url: "${DISCORD_store}"}
  - {id: office, type: email, to: [owner@example.com]}
  - {id: erp, type: http, url: "${HTTP_erp}", secret: ` + erpSecret + `}
rules:
`

func TestABodyArrivesAsTypedInEveryChannel(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(chatsAndERP + `
  - id: typed
    events: [order.created]
    to: [sales, store, office]
    message:
      body: |
        24. 12. 2027 máme zavřeno
        ---
        {{ event.waited }} - 20*30*40 cm
        + 420 777 123 456
        > 5 kg, <5>, \\server\a_b_c &amp;
`)
	w.start()
	w.shop.Place(w.shop.SampleOrder())
	w.drain()
	messages := w.inbox.Messages()
	equal(t, "messages", len(messages), 3)
	for _, message := range messages {
		contains(t, message.Text, "24. 12. 2027 máme zavřeno\n---\n- 20*30*40 cm\n+ 420 777 123 456\n> 5 kg, <5>, \\\\server\\a_b_c &amp;")
	}
}

func TestAnEmptyLinkOrBodyIsLeftOut(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(chatsAndERP + `
  - {id: usual, template: new-order, to: [sales], message: {title: Usual}}
  - {id: empty, template: new-order, to: [sales], message: {title: Empty, link: "", body: ""}}
  - {id: none, events: [order.created], to: [sales], message: {title: None, link: none}}
`)
	w.start()
	w.apiFor("kavarna").call("POST", "/rules", `{"id":"api","template":"new-order","to":["sales"],"message":{"title":"API","link":"","body":"none"}}`).
		status(http.StatusCreated, `"link":"none"`)
	order := w.shop.Place(w.shop.SampleOrder())
	w.drain()
	messages := w.received("sales")
	equal(t, "messages", len(messages), 4)
	contains(t, messages[0].Text, "Usual", "/admin/", order.Items[0].Name)
	for _, message := range messages[1:] {
		lacks(t, message.Text, "/admin/", order.Items[0].Name, "none")
	}
	contains(t, w.apply(w.run("export", "kavarna")), "nothing changed")
}

func TestAPartOfARuleThatNoDestinationHeedsIsWarnedOf(t *testing.T) {
	const (
		message = "get the event's data and not your message"
		digest  = "each event at once and no digest"
		mention = "the mention of U012AB3CD pings nobody"
		parts   = `events: [order.created], digest: 15m, message: {title: Hi}, mentions: [{channel: slack, user: U012AB3CD}]}`
	)
	w := sqliteWorld(t)
	lacks(t, w.try("check", w.file(chatsAndERP+"  - {id: a, to: [erp, sales], "+parts)).stderr, "warning")
	for _, command := range []string{"check", "apply"} {
		got := w.try(command, w.file(chatsAndERP+"  - {id: a, to: [erp], "+parts))
		contains(t, got.stderr, "rules[0].message: warning", message, digest, "rules[0].mentions[0]: warning", mention)
	}
	w.start()
	w.apiFor("kavarna").call("POST", "/rules", `{"id":"b","events":["order.created"],"to":["store"],"mentions":[{"channel":"slack","user":"U012AB3CD"}]}`).
		status(http.StatusCreated, mention)
}

func TestTheEditorWarnsOfAnUnheededMessageAndCanDropTheLink(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(consoleShop)
	owner.get(consoleBase+"/rules/big-order").press("Save the rule", url.Values{"to": {"erp"}, "message.title": {"Hi"}, "mention_id": {"U012AB3CD"}, "mention_kind": {"slack.user"}}).
		want(http.StatusOK, "not your message", "pings nobody")
	contains(t, owner.get(consoleBase+"/rules/big-order").body, "Open the order")
	owner.get(consoleBase+"/rules/big-order").press("Save the rule", url.Values{"message.link": {"none"}}).want(http.StatusOK, "The rule is saved")
	lacks(t, owner.get(consoleBase+"/rules/big-order").body, "Open the order")
}
