package main

import (
	"bufio"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"notify/adapters/sandbox/inbox"
	"notify/app"
	"notify/domain"
)

// sendSlowly returns once the server has let the request in and waits for its body. finish sends that, and returns the status.
func (w *world) sendSlowly(request, header, body string) (finish func() int) {
	w.t.Helper()
	host := must(url.Parse(w.server.url))(w.t).Host
	connection := must(net.Dial("tcp", host))(w.t)
	w.t.Cleanup(func() { _ = connection.Close() })
	answers := bufio.NewReader(connection)
	send := func(text string) int {
		must(connection.Write([]byte(text)))(w.t)
		answer, err := http.ReadResponse(answers, nil)
		if err != nil {
			w.t.Fatal(err)
		}
		defer answer.Body.Close()
		return answer.StatusCode
	}
	head := fmt.Sprintf("%s HTTP/1.1\r\nHost: %s\r\n%s\r\nContent-Length: %d\r\nExpect: 100-continue\r\n\r\n", request, host, header, len(body))
	equal(w.t, "the first answer to "+request, send(head), http.StatusContinue)
	return func() int { return send(body) }
}

func TestARequestUnderWayChangesNothingOnceItsSenderIsRemoved(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.settings.RetryDelays = nil
		w.start()
		w.apply(consoleShop)
		w.inbox.Script(consoleSales, inbox.Behaviour{Status: http.StatusBadRequest})
		w.shop.PlaceOrder()
		w.drain()
		owner := w.newWebClient()
		owner.askForLink("owner@example.com")
		cookie := only(t, owner.client.Jar.Cookies(owner.get(w.mailedLink("owner@example.com", 1, "/enter/")).press("", nil).url))
		token := owner.makeToken("kavarna", "script")
		w.apiWith(token).call("PUT", "/destinations/new", `{"type":"email","to":["new@example.com"]}`).status(http.StatusCreated)
		w.advance(domain.Day)
		w.run("token", "create", "--shop", "kavarna")
		other := must(w.server.use.commands.Tokens.List(w.ctx, "kavarna"))(t)[1].ID
		visitor := must(w.server.use.console.Sessions.Authenticate(w.ctx, domain.CredentialToken, domain.Secret(token)))(t)

		forms, calls := map[string]func() int{}, map[string]func() int{}
		for path, body := range map[string]string{
			"/settings":                             "name=Mine&language=en&timezone=UTC",
			"/settings/colleagues":                  "email=owner@example.com",
			"/settings/tokens":                      "name=spare",
			"/settings/tokens/" + other + "/revoke": "a=b",
			"/rules/new-orders/remove":              "a=b",
			"/destinations/erp/test":                "a=b",
			"/destinations/new/ask-again":           "email=new@example.com",
			"/replay":                               "status=dead_letter",
		} {
			forms[path] = w.sendSlowly("POST "+consoleBase+path, "Content-Type: application/x-www-form-urlencoded\r\nCookie: "+cookie.String(), body)
		}
		for path, body := range map[string]string{
			"/owners": `{"email":"owner@example.com"}`, "/tokens": `{"name":"spare"}`, "/deliveries/replay": `{}`,
			"/rules": `{"id":"mine","template":"new-order","to":["sales"]}`,
		} {
			calls[path] = w.sendSlowly("POST "+apiBase+path, "Content-Type: application/json\r\nAuthorization: Bearer "+token, body)
		}
		w.run("apply", "--overwrite", w.file(strings.Replace(w.run("export", "kavarna"), "owner@", "successor@", 1)))
		w.settle()
		log, messages := w.run("log"), len(w.inbox.Messages())

		for path, finish := range forms {
			equal(t, "the console's answer to "+path, finish(), http.StatusForbidden)
		}
		for path, finish := range calls {
			equal(t, "the API's answer to "+path, finish(), http.StatusUnauthorized)
		}
		// This request has no body by which to hold it up.
		if _, err := w.server.use.commands.Resumer.Resume(w.ctx, "kavarna", "sales", visitor.Credential.Actor()); !errors.Is(err, app.ErrNoCredential) {
			t.Errorf("resuming: %v", err)
		}
		w.settle()
		equal(t, "the log", w.run("log"), log)
		equal(t, "messages", len(w.inbox.Messages()), messages)
	})
}
