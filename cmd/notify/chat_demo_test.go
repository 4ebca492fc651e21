package main

import (
	"html"
	"net/http"
	"regexp"
	"testing"

	"notify/domain"
)

func TestTheDemoConnectsEachChatWithinTheSandbox(t *testing.T) {
	w := sqliteWorld(t)
	rules := []domain.Rule{{ID: "new-orders", Template: "new-order", To: []string{"sales"}}}
	d := must(w.program().startDemo(w.ctx, w.settings.Log, anyPort, rules))(t)
	t.Cleanup(func() { must(0, d.stop())(t) })
	w.publicURL = d.url
	owner := w.newWebClient()
	owner.get(must(d.use.commands.Links.IssueLink(w.ctx, demoShop, demoOperator))(t)+"?lang=en").press("Sign in", nil)

	owner.addTo("slack").press("Allow", nil).pickRoom("orders").want(http.StatusOK, "The test message was delivered")
	owner.addTo("discord").press("Allow", nil).want(http.StatusOK, "The test message was delivered")
	page := owner.addTo("telegram")
	lacks(t, page.body, "t.me")
	link := regexp.MustCompile(regexp.QuoteMeta(d.inbox.PageURL()) + `[^"]+startgroup=\w+`).FindString(page.body)
	owner.get(html.UnescapeString(link)).press("Add to the group", nil)
	page.outcome().want(http.StatusOK, "The test message was delivered")
}
