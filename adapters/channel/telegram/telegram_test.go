package telegram_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"notify/adapters/channel/channeltest"
	"notify/adapters/channel/telegram"
	"notify/adapters/sandbox/inbox"
	"notify/domain"
)

const operatorToken = "77:" + channeltest.Canary + "-operator"

func text(value string) domain.Value { return domain.Value{Text: domain.Secret(value)} }

func channelAt(t testing.TB, address string) *telegram.Channel {
	return telegram.New(channeltest.Client(t), telegram.Config{APIURL: address, Token: operatorToken})
}

func newRig(t testing.TB) channeltest.Rig {
	in := channeltest.StartInbox(t)
	return channeltest.Rig{
		Inbox: in, Channel: channelAt(t, in.TelegramAPIURL()), Name: channeltest.Canary,
		Destination: domain.Destination{ID: "phone", Type: telegram.Type, Settings: domain.Settings{
			"token": text(in.TelegramToken(channeltest.Canary)), "chat": text(in.TelegramChat(channeltest.Canary)),
		}},
	}
}

// sharedRig posts through the operator's bot, to a chat that is not yet connected.
func sharedRig(t testing.TB) channeltest.Rig {
	rig := newRig(t)
	rig.Destination.Settings = rig.Destination.Settings.With("token", domain.Value{})
	return rig
}

func TestConformance(t *testing.T) { channeltest.Run(t, newRig) }

func TestSettingsAreChecked(t *testing.T) {
	rig := newRig(t)
	for _, c := range []struct{ key, value, want string }{
		{"chat", "@shop_news", ""}, {"chat", "123456", ""}, {"topic", "12", ""},
		{"chat", "https://t.me/shop", "chat: the chat is a number"},
		{"token", "12:CANARY/../x", "token: the token is not whole"},
		{"topic", "Orders", "topic: the topic is a number"},
		{"token", "", "chat: this shop has not connected"},
	} {
		to := rig.Destination
		to.Settings = to.Settings.With(c.key, text(c.value))
		if got := rig.Channel.Check(to); (len(got) == 0) != (c.want == "") || !strings.Contains(got.Error(), c.want) || strings.Contains(got.Error(), "CANARY") {
			t.Errorf("%+v: problems = %q", c, got)
		}
	}
	withoutBot := telegram.New(channeltest.Client(t), telegram.Config{APIURL: rig.Inbox.TelegramAPIURL()})
	channeltest.Contains(t, withoutBot.Check(sharedRig(t).Destination).Error(), "token: the token is missing")
}

func TestTheSharedBotPostsOnlyToConnectedChats(t *testing.T) {
	rig := sharedRig(t)
	refused := func(when string) {
		t.Helper()
		before := rig.Inbox.Counts().Attempts
		if got := rig.Send(t.Context(), channeltest.Order()); got.Disposition != domain.Gone || got.Fault != telegram.FaultNotConnected || rig.Inbox.Counts().Attempts != before {
			t.Errorf("%s: outcome = %+v", when, got)
		}
	}
	refused("before it is connected")
	rig.Destination.Connect("chat")
	began, _ := rig.Converse(t, "Nová", "")

	connected := rig.Destination
	rig.Destination.Settings = connected.Settings.With("chat", text(rig.Inbox.TelegramChat("another shop")))
	refused("with another chat typed in")

	rig.Destination = connected
	rig.Destination.EndConnection(domain.Connection{Key: "chat", Value: connected.Settings.Text("chat")})
	refused("once the connection has ended")
	if edit := rig.Edit(t, began.Reference, channeltest.Order()); edit.Fault != telegram.FaultNotConnected || len(rig.Channel.Check(rig.Destination)) > 0 {
		t.Errorf("the edit = %+v, problems = %v", edit, rig.Channel.Check(rig.Destination))
	}
}

func TestMessagesFollowAGroupToItsSupergroup(t *testing.T) {
	rig := sharedRig(t)
	rig.Destination.Connect("chat")
	began, _ := rig.Converse(t, "Nová", "")
	supergroup := rig.Inbox.MigrateTelegramChat(rig.Name)

	outcome := rig.Send(t.Context(), channeltest.Order())
	if outcome.Disposition != domain.Retry || outcome.Moved == nil || outcome.Moved.Text("chat") != supergroup {
		t.Fatalf("outcome = %+v", outcome)
	}
	rig.Destination.Move(*outcome.Moved)
	// The old id may be another message's in the new chat, so it is not even tried.
	attempts := rig.Inbox.Counts().Attempts
	edit := rig.Edit(t, began.Reference, channeltest.Order())
	if news, _ := rig.Converse(t, "Zaplacena", began.Reference); !news.Anew || edit.Fault != domain.FaultMessageGone || rig.Inbox.Counts().Attempts != attempts+1 {
		t.Errorf("the news = %+v, the edit = %+v", news, edit)
	}
}

func TestTopics(t *testing.T) {
	rig := newRig(t)
	rig.Inbox.TelegramChat(rig.Name, 12)
	for topic, want := range map[string]domain.Fault{"12": "", "1": "", "13": "telegram_topic"} {
		rig.Destination.Settings = rig.Destination.Settings.With("topic", text(topic))
		if got := rig.Send(t.Context(), channeltest.Order()); got.Fault != want {
			t.Errorf("topic %s: outcome = %+v", topic, got)
		}
	}
}

func TestAnswersAreClassified(t *testing.T) {
	refusal := func(status int, description string) string {
		return fmt.Sprintf(`{"ok":false,"error_code":%d,"description":%q}`, status, description)
	}
	for _, c := range []struct {
		status      int
		body        string
		disposition domain.Disposition
		fault       domain.Fault
		wait        time.Duration
	}{
		{401, refusal(401, "Unauthorized"), domain.Gone, "telegram_token", 0},
		{403, refusal(403, "Forbidden: bot was blocked by the user"), domain.Gone, telegram.FaultRemoved, 0},
		{200, refusal(403, "Forbidden: bot was kicked from the group chat"), domain.Gone, telegram.FaultRemoved, 0},
		{403, refusal(403, "Forbidden: the group chat was deleted"), domain.Gone, "telegram_no_chat", 0},
		{400, refusal(400, "Bad Request: chat not found"), domain.Gone, "telegram_no_chat", 0},
		{400, refusal(400, "Bad Request: TOPIC_CLOSED"), domain.Gone, "telegram_topic", 0},
		{400, refusal(400, "Bad Request: not enough rights to send text messages to the chat"), domain.Gone, "telegram_no_rights", 0},
		{400, refusal(400, "Bad Request: can't parse entities"), domain.Rejected, domain.FaultMessageRejected, 0},
		{429, `{"ok":false,"error_code":429,"parameters":{"retry_after":7}}`, domain.Throttled, domain.FaultRateLimited, 7 * time.Second},
		{502, refusal(502, "Bad Gateway"), domain.Retry, domain.FaultServerError, 0},
		{403, "<html>Forbidden</html>", domain.Retry, domain.FaultServerError, 0},
		{200, "<html>Sign in</html>", domain.Retry, domain.FaultServerError, 0},
		{200, "{}", domain.Retry, domain.FaultServerError, 0},
		{200, `{"ok":true,"result":{"message_id":5,"text":"cut sho`, domain.Accepted, "", 0},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(c.status)
			fmt.Fprint(w, c.body)
		}))
		to := domain.Destination{Settings: domain.Settings{"token": text("1:a"), "chat": text("5")}}
		got := channelAt(t, server.URL).Send(t.Context(), to, channeltest.Order())
		server.Close()
		if got.Disposition != c.disposition || got.Fault != c.fault || got.Wait != c.wait || got.Fault != "" && got.Fault.Reason().IsZero() {
			t.Errorf("%+v: outcome = %+v", c, got)
		}
	}
}

func TestTheOperatorsRevokedTokenIsAnOutage(t *testing.T) {
	rig := sharedRig(t)
	rig.Destination.Connect("chat")
	rig.Inbox.RevokeTelegramToken(operatorToken)
	if got := rig.Send(t.Context(), channeltest.Order()); got.Disposition != domain.Retry || got.Scope != domain.ScopeService {
		t.Errorf("outcome = %+v", got)
	}
}

func TestEntitiesCountInUTF16AndSpareTheLink(t *testing.T) {
	rig, msg := newRig(t), channeltest.Order()
	msg.Message = domain.Message{Title: "☕😀", Body: "😀 **b** @boss [admin](http://localhost/x)"}
	channeltest.Contains(t, string(rig.Deliver(t, msg).Body),
		`{"type":"bold","offset":0,"length":3},{"type":"bold","offset":8,"length":1},{"type":"code","offset":10,"length":5}]`, "admin (http://localhost/x)")

	msg = channeltest.Order()
	msg.Message.Body = strings.Repeat("- **a**\n", 300) + "- last"
	arrived := rig.Deliver(t, msg)
	channeltest.Contains(t, arrived.Text, "last", channeltest.AdminURL)
	msg.Message.Body = strings.Repeat("- @boss\n", 300)
	if arrived = rig.Deliver(t, msg); len(arrived.Pinged) > 0 || !strings.Contains(arrived.Text, channeltest.AdminURL) {
		t.Errorf("%d were pinged by\n%s", len(arrived.Pinged), arrived.Text)
	}
}

func TestThreadsAreOnByDefault(t *testing.T) {
	rig := newRig(t)
	on := rig.Channel.Traits(rig.Destination)
	rig.Destination.Settings = rig.Destination.Settings.With("threads", domain.Value{Flag: new(false)})
	if off := rig.Channel.Traits(rig.Destination); !on.Threads || !on.Edits || off.Threads || off.Edits {
		t.Errorf("by default %+v, and switched off %+v", on, off)
	}
}

func TestAKickedBotPausesTheDestination(t *testing.T) {
	if got := newRig(t).Answer(t, inbox.Behaviour{Revoked: true}); got.Disposition != domain.Gone || got.Fault != telegram.FaultRemoved {
		t.Errorf("outcome = %+v", got)
	}
}

func BenchmarkFormatting(b *testing.B) { channeltest.BenchmarkFormatting(b, newRig(b).Channel) }
