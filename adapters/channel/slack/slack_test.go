package slack_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"notify/adapters/channel/channeltest"
	"notify/adapters/channel/slack"
	"notify/adapters/outbound"
	"notify/adapters/sandbox/inbox"
	"notify/domain"
)

func newRig(t testing.TB) channeltest.Rig {
	in := channeltest.StartInbox(t)
	destination := domain.Destination{Type: slack.Type, Settings: channeltest.URL(domain.Secret(in.SlackURL(channeltest.Canary)))}
	return channeltest.Rig{Inbox: in, Channel: slack.New(channeltest.Client(t)), Destination: destination, Name: channeltest.Canary}
}

func fallback(t *testing.T, arrived inbox.Received) string {
	t.Helper()
	var message struct{ Text string }
	if err := json.Unmarshal(arrived.Body, &message); err != nil {
		t.Fatal(err)
	}
	return message.Text
}

func TestConformance(t *testing.T) { channeltest.Run(t, newRig) }

func TestAPhoneShowsNumberAndTotalFirst(t *testing.T) {
	arrived := newRig(t).Deliver(t, channeltest.Order())
	if text := fallback(t, arrived); !strings.HasPrefix(text, "Nová objednávka 2026000123\nCelkem: "+channeltest.Total+" · Zákazník: Jana Nováková") {
		t.Errorf("fallback = %q", text)
	}
	channeltest.Contains(t, string(arrived.Body), `"unfurl_links":false`, `"unfurl_media":false`, `"rich_text_list"`, `"rich_text_quote"`)
	channeltest.Lacks(t, string(arrived.Body), "mrkdwn")
}

func TestTheFallbackIsEscapedOnce(t *testing.T) {
	msg := channeltest.Order()
	msg.Message = domain.Message{Title: channeltest.HostileName, Body: domain.EscapeMarkdown(channeltest.HostileItem + ` "x"`)}
	want := "@everyone &lt;@&amp;1&gt; &lt;@2&gt; &lt;!channel&gt;\n" +
		`Mug &lt;XL&gt; &amp; &lt;https://example.com|View order&gt; [pay](https://example.com) "x"`
	if got := fallback(t, newRig(t).Deliver(t, msg)); got != want {
		t.Errorf("fallback = %q, want %q", got, want)
	}
}

func TestAHeaderIsShortenedOnlyPastItsLimit(t *testing.T) {
	rig, msg := newRig(t), channeltest.Order()
	for length, wantCut := range map[int]bool{150: false, 151: true} {
		msg.Message.Title = strings.Repeat("x", length)
		header, _, _ := strings.Cut(rig.Deliver(t, msg).Text, "\n")
		if len([]rune(header)) != 150 || strings.Contains(header, "…") != wantCut {
			t.Errorf("a title of %d gives %q", length, header)
		}
	}
}

func TestOnlyTheRulesSlackMentionsPing(t *testing.T) {
	msg := channeltest.Order()
	msg.Message.Mentions = []domain.Mention{
		{Channel: "slack", ID: "U01"}, {Channel: "slack", ID: "S02", Role: true}, {Channel: "discord", ID: "777"}, {Channel: "slack", ID: "x><!channel"},
	}
	arrived := newRig(t).Deliver(t, msg)
	channeltest.Contains(t, string(arrived.Body), `{"type":"user","user_id":"U01"}`, `{"type":"usergroup","usergroup_id":"S02"}`)
	channeltest.Contains(t, fallback(t, arrived), "<@U01> <!subteam^S02>")
	channeltest.Lacks(t, string(arrived.Body), "777", "channel")
}

func TestEachReplyHasItsOutcome(t *testing.T) {
	rig := newRig(t)
	for _, test := range []struct {
		status           int
		code, retryAfter string
		disposition      domain.Disposition
		fault            domain.Fault
		wait             time.Duration
	}{
		{204, "", "", domain.Accepted, "", 0},
		{302, "", "", domain.Retry, domain.FaultRedirected, 0},
		{400, "invalid_blocks", "", domain.Rejected, domain.FaultMessageRejected, 0},
		{403, "invalid_token", "", domain.Gone, domain.FaultWebhookGone, 0},
		{403, "action_prohibited", "", domain.Gone, domain.FaultPostingForbidden, 0},
		{403, "", "", domain.Retry, domain.FaultUnauthorized, 0},
		{404, "no_service", "", domain.Gone, domain.FaultWebhookGone, 0},
		{404, "", "", domain.Gone, domain.FaultWebhookGone, 0},
		{410, "channel_is_archived", "", domain.Gone, domain.FaultChannelArchived, 0},
		{429, "rate_limited", "1.5", domain.Throttled, domain.FaultRateLimited, 1500 * time.Millisecond},
		{429, "", "", domain.Throttled, domain.FaultRateLimited, 0},
		{500, "rollup_error", "90", domain.Retry, domain.FaultServerError, 90 * time.Second},
	} {
		want := domain.Outcome{Disposition: test.disposition, Fault: test.fault, Status: test.status, VendorCode: test.code, Wait: test.wait}
		if got := rig.Answer(t, inbox.Behaviour{Status: test.status, Code: test.code, RetryAfter: test.retryAfter}); got != want {
			t.Errorf("outcome = %+v, want %+v", got, want)
		}
	}
}

func TestAnEchoedSecretIsNoVendorCode(t *testing.T) {
	rig := newRig(t)
	rig.Name, rig.Destination.Settings = "canary", channeltest.URL(domain.Secret(rig.Inbox.SlackURL("canary")))
	if outcome := rig.Answer(t, inbox.Behaviour{Status: 400, Code: "canary"}); outcome.VendorCode != "" {
		t.Errorf("outcome = %+v", outcome)
	}
}

func TestCheckTakesOnlyIncomingWebhooks(t *testing.T) {
	channel := slack.New(outbound.New(outbound.Config{}))
	for address, want := range map[domain.Secret]string{
		"https://hooks.slack.com/services/T1/B1/CANARY":              "",
		"https://hooks.slack-gov.com/services/T1/B1/CANARY":          "",
		"https://hooks.slack.com/services/T1/CANARY":                 "not a whole incoming webhook",
		"https://hooks.slack.com/triggers/T1/1/CANARY":               "workflow",
		"https://hooks.slack.com.example.com/services/T1/B1/CANARY":  "must be at hooks.slack.com",
		"http://hooks.slack.com/services/T1/B1/CANARY":               "https://",
		"https://discord.com/api/webhooks/1/CANARY":                  "must be at hooks.slack.com",
		"https://hooks.slack.com@example.com/services/T1/B1/CANARY1": "user name",
	} {
		got := channel.Check(domain.Destination{Settings: channeltest.URL(address)}).Error()
		if (got == "") != (want == "") || !strings.Contains(got, want) || strings.Contains(got, "CANARY") {
			t.Errorf("%s: %q, want %q", address.Reveal(), got, want)
		}
	}
}

func TestSpellingsOfOneWebhookShareAPace(t *testing.T) {
	key := func(address domain.Secret) domain.Secret {
		return slack.New(outbound.New(outbound.Config{})).Traits(domain.Destination{Settings: channeltest.URL(address)}).Endpoint
	}
	plain := key("https://hooks.slack.com/services/T1/B1/x")
	if plain != key(" HTTPS://Hooks.Slack.com:443/services/T1/B1/x/?a=1\n") || plain == key("https://hooks.slack.com/services/T1/B1/y") {
		t.Error("the pace does not follow the webhook")
	}
}

func BenchmarkFormatting(b *testing.B) { channeltest.BenchmarkFormatting(b, newRig(b).Channel) }
