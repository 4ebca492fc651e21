package inbox_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/smtp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"notify/adapters/channel/channeltest"
	"notify/adapters/sandbox/inbox"
)

const hello = `{"text":"hello","content":"hello"}`

func start(t *testing.T, config inbox.Config) *inbox.Inbox {
	t.Helper()
	in, err := inbox.Start(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(in.Close)
	return in
}

// call returns the answer's status, Retry-After and body in one line.
func call(method, address, body string, alter ...func(*http.Request)) string {
	request, err := http.NewRequest(method, strings.Replace(address, "/api/", "/api/v10/", 1), strings.NewReader(body))
	if err != nil {
		return err.Error()
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "DiscordBot (test, 1)")
	for _, change := range alter {
		change(request)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "no answer"
	}
	defer response.Body.Close()
	answer, _ := io.ReadAll(response.Body)
	return strings.Join(strings.Fields(fmt.Sprint(response.StatusCode, " ", response.Header.Get("Retry-After"), " ", string(answer))), " ")
}

func post(address, body string) string { return call(http.MethodPost, address, body) }

func sendMail(in *inbox.Inbox, extraHeaders string) error {
	mail := "From: a@example.com\nTo: b@example.com\nDate: Sat, 14 Mar 2026 09:00:00 +0000\nMessage-ID: <1@example.com>\nSubject: =?utf-8?q?K=C3=A1va?=\n" + extraHeaders +
		"Content-Type: multipart/alternative; boundary=x\n\n--x\nContent-Type: text/plain\n\nplain\n--x\nContent-Type: text/html\n\n<p>rich</p>\n--x--\n"
	return smtp.SendMail(strings.TrimPrefix(in.SMTPURL(), "smtp://"), nil, "a@example.com", []string{"b@example.com"}, []byte(mail))
}

func TestItRefusesWhatTheVendorsWould(t *testing.T) {
	in := start(t, inbox.Config{NoRateLimits: true})
	slack, discord, x := in.SlackURL("a"), in.DiscordURL("a"), func(n int) string { return strings.Repeat("x", n) }
	header := func(text string) string {
		return `{"blocks":[{"type":"header","text":{"type":"plain_text","text":"` + text + `"}}]}`
	}
	rich := func(elements string) string {
		return `{"blocks":[{"type":"rich_text","elements":[{"type":"rich_text_section","elements":[` + elements + `]}]}]}`
	}
	tests := []struct{ address, body, want string }{
		{slack, `{`, "400 invalid_payload"},
		{slack, `{}`, "400 no_text"},
		{slack, header(x(151)), "400 invalid_blocks"},
		{slack, header(""), "400 invalid_blocks"},
		{slack, rich(""), "400 invalid_blocks"},
		{slack, rich(`{"type":"text","text":""}`), "400 invalid_blocks"},
		{slack, rich(`{"type":"text","text":"` + x(13000) + `"}`), "400 msg_blocks_too_long"},
		{slack, `{"blocks":[` + strings.Repeat(`{"type":"divider"},`, 50) + `{"type":"divider"}]}`, "400 invalid_blocks"},
		{discord, `{}`, "50006"},
		{discord, `{"embeds":[{}]}`, "50035"},
		{discord, `{"embeds":[{"description":"` + x(4097) + `"}]}`, "50035"},
		{discord, `{"embeds":[{"description":"` + x(4000) + `"},{"description":"` + x(2001) + `"}]}`, "50035"},
		{discord, `{"embeds":[{"fields":[{"name":"a","value":" "}]}]}`, "50035"},
		{in.HTTPURL("a"), `{}`, "403"},
	}
	for _, test := range tests {
		channeltest.Contains(t, post(test.address, test.body), test.want)
	}
	if err := sendMail(in, "Subject: twice\n"); err == nil {
		t.Error("a mail with two subjects is taken")
	}
	if counts := in.Counts(); counts.Refused != len(tests)+1 || counts.Accepted != 0 || counts.LastRefusal != "email: it has 2 Subject headers" {
		t.Errorf("counts = %+v", counts)
	}
	channeltest.Contains(t, post(slack, header(x(150))), "200 ok")
}

func TestAReceiverWithASecretRefusesAWrongSignature(t *testing.T) {
	in := start(t, inbox.Config{Clock: func() time.Time { return time.Unix(1000, 0) }})
	in.ExpectSecret("erp", "secret")
	for timestamp, want := range map[string]string{"1000": "wrong", "699": "stale"} {
		answer := call(http.MethodPost, in.HTTPURL("erp"), `{}`, func(request *http.Request) {
			request.Header.Set("X-Notify-Timestamp", timestamp)
			request.Header.Set("X-Notify-Signature", "v1=00")
		})
		channeltest.Contains(t, answer+" "+in.Counts().LastRefusal, "403", want)
	}
}

func TestRateLimitsFollowTheClockForEachWebhook(t *testing.T) {
	var seconds atomic.Int64
	in := start(t, inbox.Config{Clock: func() time.Time { return time.Unix(1e9+seconds.Load(), 0) }})
	burst := func(address string) {
		t.Helper()
		for range 5 {
			channeltest.Lacks(t, post(address, hello), "429")
		}
	}
	burst(in.SlackURL("a"))
	channeltest.Contains(t, post(in.SlackURL("a"), hello), "429 1 rate_limited")
	burst(in.SlackURL("b"))
	burst(in.DiscordURL("a"))
	channeltest.Contains(t, post(in.DiscordURL("a"), hello), "429 2 ", `"retry_after":2`)
	for range 5 {
		seconds.Add(2)
		burst(in.DiscordURL("a"))
	}
	seconds.Add(2)
	channeltest.Contains(t, post(in.DiscordURL("a"), hello), "429 48 ")
	burst(in.SlackURL("a"))
	if counts := in.Counts(); counts.RateLimited != 3 {
		t.Errorf("counts = %+v", counts)
	}
}

func TestAScriptLastsItsTimesOrUntilFixed(t *testing.T) {
	in := start(t, inbox.Config{NoRateLimits: true})
	var answers []string
	try := func(times int) {
		for range times {
			answers = append(answers, post(in.SlackURL("a"), hello))
		}
	}
	in.Script("a", inbox.Behaviour{Status: 503, RetryAfter: "7", Times: 2})
	try(3)
	in.Revoke("a")
	try(2)
	in.Fix("a")
	try(1)
	if got := strings.Join(answers, ", "); got != "503 7, 503 7, 200 ok, 404 no_service, 404 no_service, 200 ok" {
		t.Errorf("answers = %s", got)
	}
}

func TestAHangingRequestIsServedWhenFixedAndWakesTheWaiter(t *testing.T) {
	in := start(t, inbox.Config{})
	in.Script("a", inbox.Behaviour{Hang: true})
	answer := make(chan string)
	go func() { answer <- post(in.SlackURL("a"), hello) }()
	if messages, err := in.Wait(t.Context(), func([]inbox.Received) bool { return in.Counts().Scripted == 1 }); err != nil || len(messages) > 0 {
		t.Fatal(messages, err)
	}
	in.Fix("a")
	messages, err := in.Wait(t.Context(), func(messages []inbox.Received) bool { return len(messages) == 1 })
	if got := <-answer; err != nil || got != "200 ok" || messages[0].Text != "hello" {
		t.Fatal(got, messages, err)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := in.Wait(ended, func([]inbox.Received) bool { return false }); !errors.Is(err, context.Canceled) {
		t.Errorf("error = %v", err)
	}
}

func TestALinkDroppedAtQuitKeepsTheMail(t *testing.T) {
	in := start(t, inbox.Config{})
	in.Script("b@example.com", inbox.Behaviour{Drop: true, Stage: inbox.AtQuit})
	err := sendMail(in, "")
	if messages := in.Messages(); err == nil || len(messages) != 1 || messages[0].Text != "Subject: Káva\n\nplain" {
		t.Errorf("error = %v, messages = %+v", err, messages)
	}
}

func TestOnlyTheLatestMessagesAreKept(t *testing.T) {
	in := start(t, inbox.Config{Keep: 2})
	for range 3 {
		post(in.SlackURL("a"), hello)
	}
	if messages := in.Messages(); len(messages) != 2 || messages[0].Number != 2 {
		t.Errorf("messages = %+v", messages)
	}
}

func TestThePageShowsMessagesAsTextAndStreamsNewOnes(t *testing.T) {
	in := start(t, inbox.Config{})
	post(in.SlackURL("sales"), `{"text":"&lt;script&gt;first"}`)
	if err := sendMail(in, ""); err != nil {
		t.Fatal(err)
	}
	page := call(http.MethodGet, in.PageURL(), "")
	channeltest.Contains(t, page, "&lt;script&gt;first", "<h3>Káva</h3>", `src="/mail/2"`, `data-latest="2"`)
	channeltest.Lacks(t, page, "<script>", "<p>rich")
	channeltest.Contains(t, call(http.MethodGet, in.PageURL()+"mail/2", ""), "200 <p>rich</p>")
	channeltest.Contains(t, call(http.MethodGet, in.PageURL(), "", func(r *http.Request) { r.Host = "other.example:80" }), "421")

	stream, err := http.Get(in.PageURL() + "arrivals?after=2")
	if err != nil {
		t.Fatal(err)
	}
	defer stream.Body.Close()
	post(in.DiscordURL("warehouse"), hello)
	lines := bufio.NewReader(stream.Body)
	id, _ := lines.ReadString('\n')
	data, _ := lines.ReadString('\n')
	channeltest.Contains(t, id+data, "id: 3\n", `"kind":"discord"`, "hello")
}
