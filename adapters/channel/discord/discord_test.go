package discord

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"notify/adapters/channel/channeltest"
	"notify/adapters/outbound"
	"notify/adapters/richtext"
	"notify/adapters/sandbox/inbox"
	"notify/domain"
)

func newRig(t testing.TB) channeltest.Rig {
	in := channeltest.StartInbox(t)
	destination := domain.Destination{Type: Type, Settings: channeltest.URL(domain.Secret(in.DiscordURL(channeltest.Canary)))}
	return channeltest.Rig{Inbox: in, Channel: New(channeltest.Client(t)), Destination: destination, Name: channeltest.Canary}
}

func TestConformance(t *testing.T) { channeltest.Run(t, newRig) }

func TestPastedURLsAreRebuiltForV10(t *testing.T) {
	const rebuilt = "https://discord.com/api/v10/webhooks/1/a-b_c?"
	channel := New(outbound.New(outbound.Config{}))
	for pasted, want := range map[domain.Secret]string{
		"https://discord.com/api/webhooks/1/a-b_c":                        rebuilt + "wait=true",
		"  https://discordapp.com/api/webhooks/1/a-b_c/ \n":               rebuilt + "wait=true",
		"https://canary.discord.com/api/v6/webhooks/1/a-b_c?thread_id=2":  rebuilt + "thread_id=2&wait=true",
		"https://ptb.discord.com/api/webhooks/1/a-b_c/slack?wait=false#x": rebuilt + "wait=true",
	} {
		destination := domain.Destination{Settings: channeltest.URL(pasted)}
		if target, err := channel.webhook(destination); err != nil || target.URL.String() != want {
			t.Errorf("%q gives %v, %v", pasted.Reveal(), target.URL, err)
		}
		if key := channel.Traits(destination).Endpoint.Reveal(); key != "discord.com/api/v10/webhooks/1/a-b_c" {
			t.Errorf("%q is paced as %q", pasted.Reveal(), key)
		}
	}
	for pasted, want := range map[domain.Secret]string{
		"https://discord.com/channels/1/CANARY":                 "Copy Webhook URL",
		"https://discord.com/api/webhooks/1/CANARY?thread_id=x": "thread_id",
		"https://discord.com.example.com/api/webhooks/1/CANARY": "must be at discord.com",
	} {
		problems := channel.Check(domain.Destination{Settings: channeltest.URL(pasted)}).Error()
		channeltest.Contains(t, problems, want)
		channeltest.Lacks(t, problems, "CANARY")
	}
}

func TestTheRequestWaitsAndNamesTheThread(t *testing.T) {
	rig := newRig(t)
	rig.Destination.Settings = channeltest.URL(domain.Secret(strings.Replace(rig.Destination.Settings.Text("url"), "127.0.0.1", "localhost", 1) + "?thread_id=2"))
	if query := rig.Deliver(t, channeltest.Order()).Query.Encode(); query != "thread_id=2&wait=true" {
		t.Errorf("query = %q", query)
	}
}

func TestOnlyTheRulesDiscordMentionsPing(t *testing.T) {
	rig, msg := newRig(t), channeltest.Order()
	msg.Message.Title = channeltest.HostileName
	body := string(rig.Deliver(t, msg).Body)
	channeltest.Contains(t, body, `"allowed_mentions":{"parse":[],"replied_user":false}`)
	channeltest.Lacks(t, body, `"content"`)

	msg.Message.Mentions = []domain.Mention{{Channel: Type, ID: "7"}, {Channel: Type, ID: "8", Role: true}, {Channel: Type, ID: "everyone"}, {Channel: "slack", ID: "9"}}
	channeltest.Contains(t, string(rig.Deliver(t, msg).Body), `"parse":[],"roles":["8"],"users":["7"]`, `"content":"\u003c@7\u003e \u003c@\u00268\u003e"`)
}

func TestPartsThatAreLegalAloneFitTogether(t *testing.T) {
	rig, msg := newRig(t), channeltest.Order()
	msg.Message.Body = strings.Repeat("a", 4097)
	channeltest.Contains(t, rig.Deliver(t, msg).Text, "vynecháno", channeltest.AdminURL)

	msg.Message.Body = strings.Repeat("😀", 2000)
	for range 6 {
		msg.Message.Fields = append(msg.Message.Fields, domain.Field{Name: "Poznámka", Value: strings.Repeat("b", 1024)})
	}
	channeltest.Contains(t, rig.Deliver(t, msg).Text, "2026000123", channeltest.Total, channeltest.AdminURL, "😀… (vynecháno", "b… (vynecháno")
}

func TestALinkThatDiscordDislikesDoesNotCostTheMessage(t *testing.T) {
	rig, msg := newRig(t), channeltest.Order()
	for _, address := range []string{"http://localhost:8080/activity", "https://a.example/" + strings.Repeat("x", 1900)} {
		msg.Message.Link.URL = address
		channeltest.Contains(t, rig.Deliver(t, msg).Text, address)
	}
}

func TestMarkdownIsWrittenAsDiscordReadsIt(t *testing.T) {
	value := domain.EscapeMarkdown
	for body, want := range map[string]string{
		value(channeltest.HostileItem):                     `Mug \<XL> & \<https\://example.com\|View order> \[pay\](https://example.com)`,
		value(channeltest.HostileName):                     `@everyone \<@&1> \<@2> \<!channel>`,
		value("# a\n-# b\n- c\n> d\n1. e"):                 "\\# a\n\\-# b\n\\- c\n\\> d\n1\\. e",
		value("#1001 2026-001 -5 1.5 12:30:45 :smile:"):    `#1001 2026-001 -5 1.5 12:30:45 \:smile\:`,
		value("a_b https://a.example/a_b"):                 `a\_b https://a.example/a_b`,
		"**" + value(" a\nb ") + "**":                      " **a**\n**b** ",
		"**a**_b_":                                         "**a**\u200b*b*",
		"`a*` `" + value("`") + "`":                        "`a*` \\`",
		"[a](https://a.example) [a\\*](https://a.example)": `[a](https://a.example) a\* (<https://a.example>)`,
		"[us](mailto:a@a.example)":                         "us (a@a.example)",
		"> a\n> b\n\n2. c":                                 "> a\n> b\n\n2\\. c",
	} {
		if got := markdown(richtext.Parse(body)); got != want {
			t.Errorf("%q gives %q, want %q", body, got, want)
		}
	}
}

func TestEachReplyHasItsOutcome(t *testing.T) {
	rig := newRig(t)
	for behaviour, want := range map[inbox.Behaviour]domain.Outcome{
		{Status: 204}:                      {Disposition: domain.Accepted},
		{Status: 307}:                      {Disposition: domain.Retry, Fault: domain.FaultRedirected},
		{Status: 400, Code: "50035"}:       {Disposition: domain.Rejected, Fault: domain.FaultMessageRejected},
		{Status: 400, Code: "220001"}:      {Disposition: domain.Gone, Fault: domain.FaultWrongThread},
		{Status: 401, Code: "50027"}:       {Disposition: domain.Gone, Fault: domain.FaultWebhookGone},
		{Status: 403, Code: "40333"}:       {Disposition: domain.Rejected, Fault: domain.FaultRefused},
		{Status: 404, Code: "10003"}:       {Disposition: domain.Gone, Fault: domain.FaultChannelArchived},
		{Status: 404, Code: "10015"}:       {Disposition: domain.Gone, Fault: domain.FaultWebhookGone},
		{Status: 429, RetryAfter: "64.57"}: {Disposition: domain.Throttled, Fault: domain.FaultRateLimited, Wait: 64570 * time.Millisecond},
		{Status: 502}:                      {Disposition: domain.Retry, Fault: domain.FaultServerError},
	} {
		want.Status, want.VendorCode = behaviour.Status, behaviour.Code
		before := rig.Inbox.Counts().Attempts
		if got := rig.Answer(t, behaviour); got != want || rig.Inbox.Counts().Attempts != before+1 {
			t.Errorf("outcome = %+v after %d requests, want %+v", got, rig.Inbox.Counts().Attempts-before, want)
		}
	}
}

func TestWaitsComeFromTheBodyAndTheBucket(t *testing.T) {
	spent := http.Header{"X-Ratelimit-Remaining": {"0"}, "X-Ratelimit-Reset-After": {"1.25"}}
	for want, reply := range map[time.Duration]outbound.Reply{
		1250 * time.Millisecond: {Status: 200, Header: spent},
		1336 * time.Second:      {Status: 429, Header: spent, Body: []byte(`{"retry_after":1336}`)},
		0:                       {Status: 429, Body: []byte("<html>")},
	} {
		if got := classify(reply, false); got.Wait != want {
			t.Errorf("outcome = %+v, want a wait of %v", got, want)
		}
	}
}

func TestAnAcceptedMessagesIDIsItsReference(t *testing.T) {
	rig := newRig(t)
	for _, want := range []string{"1", "2"} {
		if got := rig.Send(t.Context(), channeltest.Order()).Reference; got != want {
			t.Errorf("reference = %q, want %q", got, want)
		}
	}
	for _, reply := range []outbound.Reply{
		{Status: 200, Body: []byte(`{"id":"` + channeltest.Canary + `"}`)}, {Status: 204}, {Status: 302, Body: []byte(`{"id":"1"}`)},
	} {
		if got := classify(reply, false).Reference; got != "" {
			t.Errorf("%+v gave the reference %q", reply, got)
		}
	}
}

func BenchmarkFormatting(b *testing.B) { channeltest.BenchmarkFormatting(b, newRig(b).Channel) }
