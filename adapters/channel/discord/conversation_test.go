package discord

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"notify/adapters/channel/channeltest"
	"notify/adapters/outbound"
	"notify/adapters/sandbox/inbox"
	"notify/domain"
)

func threaded(rig channeltest.Rig, address string) channeltest.Rig {
	rig.Destination.Settings = channeltest.URL(domain.Secret(address)).With(threadsKey, domain.Value{Flag: new(true)})
	return rig
}

func newForumRig(t testing.TB) channeltest.Rig {
	rig := newRig(t)
	return threaded(rig, rig.Inbox.DiscordForumURL(rig.Name))
}

func TestAForumsConformance(t *testing.T) {
	channeltest.Run(t, func(t testing.TB) channeltest.Rig {
		rig := newForumRig(t)
		channel := rig.Channel.(*Channel)
		channel.forums.Store(channel.Traits(rig.Destination).Endpoint, true) // the suite counts requests
		return rig
	})
}

func TestAThreadedTextChannelsConformance(t *testing.T) {
	channeltest.Run(t, func(t testing.TB) channeltest.Rig {
		rig := newRig(t)
		rig.NoReplies = true
		return threaded(rig, rig.Inbox.DiscordURL(rig.Name))
	})
}

func news(first string) domain.OutboundMessage { return channeltest.InConversation("Nová", first) }

func edit(t *testing.T, rig channeltest.Rig, reference string) domain.Outcome {
	msg := channeltest.Order()
	msg.Message.Title, msg.Message.Mentions = "Zaplaceno", []domain.Mention{{Channel: Type, ID: "7"}}
	return rig.Edit(t, reference, msg)
}

func TestTheFirstMessageIsEditedWhereverItIs(t *testing.T) {
	for place, test := range map[string]struct {
		address func(*inbox.Inbox) string
		replyTo int
		query   string
	}{
		"a text channel":   {func(in *inbox.Inbox) string { return in.DiscordURL("a") }, 0, ""},
		"the URL's thread": {func(in *inbox.Inbox) string { return in.DiscordURL("a") + "?thread_id=77" }, 0, "thread_id=77"},
		"a forum":          {func(in *inbox.Inbox) string { return in.DiscordForumURL("a") }, 1, "thread_id=1"},
	} {
		rig := newRig(t)
		rig = threaded(rig, test.address(rig.Inbox))
		first := rig.Send(t.Context(), news("")).Reference
		later := rig.Send(t.Context(), news(first))
		if later.Disposition != domain.Accepted || later.Anew || rig.Inbox.Messages()[1].ReplyTo != test.replyTo {
			t.Errorf("%s: outcome = %+v", place, later)
		}
		outcome := edit(t, rig, first)
		now, _ := rig.Inbox.Current(1)
		if outcome.Disposition != domain.Accepted || now.Query.Encode() != test.query {
			t.Errorf("%s: outcome = %+v, query = %v", place, outcome, now.Query)
		}
		channeltest.Contains(t, string(now.Body), "Zaplaceno", `"allowed_mentions":{"parse":[],"replied_user":false}`)
		rig.Inbox.Delete(1)
		if outcome := edit(t, rig, first); outcome.Disposition != domain.Rejected || outcome.Fault != domain.FaultMessageGone {
			t.Errorf("%s: once deleted, outcome = %+v", place, outcome)
		}
	}
}

func TestAForumIsFoundOutOnceAndNamesEachThread(t *testing.T) {
	rig, long := newForumRig(t), news("")
	long.Conversation.Title = strings.Repeat("😀", 80)
	names := []string{rig.Deliver(t, news("")).Topic, rig.Deliver(t, channeltest.Order()).Topic, rig.Deliver(t, long).Topic}
	if names[0] != "Objednávka 2026000123" || names[1] != channeltest.Order().Message.Title || !strings.Contains(names[2], "…") {
		t.Errorf("names = %q", names)
	}
	if attempts := rig.Inbox.Counts().Attempts; attempts != 4 {
		t.Errorf("three messages took %d requests", attempts)
	}
}

func TestAWebhookThatWasMovedOutOfAForumGoesOn(t *testing.T) {
	rig := newRig(t)
	rig = threaded(rig, rig.Inbox.DiscordURL(rig.Name))
	channel := rig.Channel.(*Channel)
	channel.forums.Store(channel.Traits(rig.Destination).Endpoint, true)
	rig.Deliver(t, news(""))
	rig.Deliver(t, news(""))
	if attempts := rig.Inbox.Counts().Attempts; attempts != 3 {
		t.Errorf("two messages took %d requests", attempts)
	}
}

func TestAForumWithoutThreadsStillPauses(t *testing.T) {
	rig := newRig(t)
	rig.Inbox.DiscordForumURL(rig.Name)
	if got := rig.Send(t.Context(), news("")); got.Disposition != domain.Gone || got.Fault != domain.FaultWrongThread || rig.Channel.Traits(rig.Destination).Edits {
		t.Errorf("outcome = %+v", got)
	}
}

func TestNewsForALockedOrDeletedPostOpensAnother(t *testing.T) {
	for _, mishap := range []func(*inbox.Inbox, int){(*inbox.Inbox).LockThread, (*inbox.Inbox).Delete} {
		rig := newForumRig(t)
		first := rig.Send(t.Context(), news("")).Reference
		mishap(rig.Inbox, 1)
		if second := rig.Send(t.Context(), news(first)); !second.Anew || rig.Deliver(t, news(second.Reference)).ReplyTo != 2 {
			t.Errorf("outcome = %+v", second)
		}
	}
}

func TestAnArchivedPostCanBeEditedOnceNewsReopensIt(t *testing.T) {
	rig := newForumRig(t)
	first := rig.Send(t.Context(), news("")).Reference
	rig.Inbox.ArchiveThread(1)
	if got := edit(t, rig, first); got.Disposition != domain.Rejected || got.Fault != domain.FaultThreadArchived {
		t.Errorf("outcome = %+v", got)
	}
	if rig.Deliver(t, news(first)).ReplyTo != 1 || edit(t, rig, first).Disposition != domain.Accepted {
		t.Error("the post stayed closed")
	}
}

func TestOnlyADeadWebhookMakesAnEditPause(t *testing.T) {
	rig := newForumRig(t)
	for behaviour, want := range map[inbox.Behaviour]domain.Outcome{
		{Status: 429, Code: "30046", RetryAfter: "9"}: {Disposition: domain.Retry, Fault: domain.FaultRateLimited, Wait: 9 * time.Second, Scope: domain.ScopeMessage},
		{Status: 429, RetryAfter: "2"}:                {Disposition: domain.Throttled, Fault: domain.FaultRateLimited, Wait: 2 * time.Second},
		{Status: 404, Code: "10003"}:                  {Disposition: domain.Rejected, Fault: domain.FaultMessageGone},
		{Status: 403, Code: "160005"}:                 {Disposition: domain.Rejected, Fault: domain.FaultMessageGone},
		{Status: 403, Code: "50005"}:                  {Disposition: domain.Rejected, Fault: domain.FaultMessageGone},
		{Status: 404, Code: "10015"}:                  {Disposition: domain.Gone, Fault: domain.FaultWebhookGone},
		{Status: 502}:                                 {Disposition: domain.Retry, Fault: domain.FaultServerError},
	} {
		rig.Inbox.Script(rig.Name, behaviour)
		want.Status, want.VendorCode = behaviour.Status, behaviour.Code
		if got := edit(t, rig, "1/1"); got != want {
			t.Errorf("outcome = %+v, want %+v", got, want)
		}
	}
}

func TestOnlyAGlobalLimitOnAnEditHoldsUpNews(t *testing.T) {
	for scope, want := range map[string]domain.Scope{"global": domain.ScopeService, "shared": domain.ScopeUnknown} {
		if got := classifyEdit(outbound.Reply{Status: 429, Header: http.Header{"X-Ratelimit-Scope": {scope}}}); got.Scope != want {
			t.Errorf("%s: outcome = %+v", scope, got)
		}
	}
}

func TestAnApprovalLeadsToADestinationThatPosts(t *testing.T) {
	const callback = "http://127.0.0.1:1/callback"
	rig := newRig(t)
	channel := New(channeltest.Client(t)).At(rig.Inbox.DiscordAPIURL())
	installer := channel.Installer(inbox.ClientID, inbox.ClientSecret)
	back, err := inbox.Approve(t.Context(), installer.AuthorizeURL(callback, "s"), "packing")
	if err != nil {
		t.Fatal(err)
	}
	code := back.Query().Get("code")
	_, err = channel.Installer(inbox.ClientID, channeltest.Canary).Exchange(t.Context(), code, callback)
	channeltest.Contains(t, fmt.Sprint(err), "invalid_client")
	place, err := installer.Exchange(t.Context(), code, callback)
	if rig.Destination.Settings = place.Settings; err != nil || rig.Deliver(t, news("")).Name != "packing" {
		t.Fatal(err)
	}
	if _, err := installer.Exchange(t.Context(), code, callback); domain.CodeOf(err) != domain.Invalid {
		t.Errorf("a used code gives %v", err)
	}
	channeltest.Contains(t, New(nil).Installer("1", "").AuthorizeURL(callback, "s"), "https://discord.com/oauth2/authorize?", "scope=webhook.incoming")
}

func TestTheOperatorsAPITakesThePlaceOfDiscords(t *testing.T) {
	rig := newRig(t)
	rig.Channel = New(channeltest.Client(t)).At(rig.Inbox.DiscordAPIURL()) // that client can resolve no public host
	rig.Destination.Settings = channeltest.URL(defaultAPIURL + "/webhooks/1/elsewhere")
	if arrived := rig.Deliver(t, channeltest.Order()); arrived.Name != "elsewhere" {
		t.Errorf("it arrived at %q", arrived.Name)
	}
}
