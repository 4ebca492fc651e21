package slack_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"notify/adapters/channel/channeltest"
	"notify/adapters/channel/slack"
	"notify/adapters/sandbox/inbox"
	"notify/app/deliver"
	"notify/domain"
)

func newAppRig(t testing.TB) channeltest.Rig {
	in := channeltest.StartInbox(t)
	settings := texts("token", in.SlackToken(channeltest.Canary), "channel", in.SlackChannel(channeltest.Canary))
	return channeltest.Rig{
		Inbox: in, Channel: slack.New(channeltest.Client(t)).At(in.SlackAPIURL()), Name: channeltest.Canary,
		Destination: domain.Destination{Type: slack.Type, Settings: settings},
	}
}

func texts(pairs ...string) (settings domain.Settings) {
	for i := 0; i < len(pairs); i += 2 {
		settings = settings.With(pairs[i], domain.Value{Text: domain.Secret(pairs[i+1])})
	}
	return settings
}

func news(first string, urgent bool) domain.OutboundMessage {
	msg := channeltest.InConversation("Nová", first)
	msg.Conversation.Urgent = urgent
	return msg
}

func TestAnAppsConformance(t *testing.T) { channeltest.Run(t, newAppRig) }

func TestOnlyUrgentRepliesAlsoGoToTheChannel(t *testing.T) {
	rig := newAppRig(t)
	first := rig.Send(t.Context(), news("", true)).Reference
	for _, urgent := range []bool{false, true} {
		if reply := rig.Deliver(t, news(first, urgent)); reply.ReplyTo != 1 || reply.Broadcast != urgent {
			t.Errorf("urgent %v: replies to %d, broadcast %v", urgent, reply.ReplyTo, reply.Broadcast)
		}
	}
	rig.Destination.Settings = rig.Destination.Settings.With("threads", domain.Value{Flag: new(false)})
	if traits := rig.Channel.Traits(rig.Destination); traits.Threads || traits.Edits || rig.Deliver(t, news(first, false)).ReplyTo != 0 {
		t.Errorf("without threads: %+v", traits)
	}
}

func TestNewsThatCannotJoinItsThreadIsPostedAnew(t *testing.T) {
	for name, mishap := range map[string]func(*channeltest.Rig){
		"deleted": func(rig *channeltest.Rig) { rig.Inbox.Delete(1) },
		"locked":  func(rig *channeltest.Rig) { rig.Inbox.LockThread(1) },
		"no threads in the channel": func(rig *channeltest.Rig) {
			rig.Inbox.Script(rig.Name, inbox.Behaviour{Status: 200, Code: "restricted_action_non_threadable_channel", Times: 1})
		},
		"another channel": func(rig *channeltest.Rig) {
			rig.Destination.Settings = rig.Destination.Settings.With("channel", domain.Value{Text: "#sales"})
		},
	} {
		rig := newAppRig(t)
		first := rig.Send(t.Context(), news("", false)).Reference
		mishap(&rig)
		second := rig.Send(t.Context(), news(first, true))
		if !second.Anew || rig.Deliver(t, news(second.Reference, false)).ReplyTo != 2 || rig.Inbox.Messages()[1].ReplyTo != 0 {
			t.Errorf("%s: outcome = %+v", name, second)
		}
		if edited := rig.Edit(t, second.Reference, channeltest.Order()); edited.Disposition != domain.Accepted {
			t.Errorf("%s: the edit's outcome = %+v", name, edited)
		}
	}
}

func TestAnEditFitsItsLimitInBytesAndMentionsNobody(t *testing.T) {
	rig := newAppRig(t)
	first := rig.Send(t.Context(), news("", false)).Reference
	for _, letter := range []string{"ž", "語", "😀", "&"} {
		msg, long := channeltest.Order(), strings.Repeat(letter, 2500)
		msg.Message.Title, msg.Message.Body, msg.Message.Fields = long, long, []domain.Field{{Name: "a", Value: long}, {Name: "b", Value: long}}
		msg.Message.Mentions = []domain.Mention{{Channel: slack.Type, ID: "U01"}}
		if outcome := rig.Edit(t, first, msg); outcome.Disposition != domain.Accepted {
			t.Fatalf("%s: %+v: %s", letter, outcome, rig.Inbox.Counts().LastRefusal)
		}
		now, _ := rig.Inbox.Current(1)
		channeltest.Contains(t, string(now.Body), `"parse":"none"`, `"blocks"`)
		channeltest.Lacks(t, string(now.Body), "U01")
	}
}

func TestEachErrorOfTheWebAPIHasItsOutcome(t *testing.T) {
	rig := newAppRig(t)
	for codes, want := range map[string]domain.Outcome{
		"invalid_auth not_authed token_revoked account_inactive token_expired": {Disposition: domain.Gone, Fault: domain.FaultAppRemoved},
		"missing_scope":          {Disposition: domain.Gone, Fault: domain.FaultAppLacksRight},
		"not_in_channel":         {Disposition: domain.Gone, Fault: domain.FaultNeedsInvitation},
		"channel_not_found":      {Disposition: domain.Gone, Fault: domain.FaultChannelUnseen},
		"is_archived":            {Disposition: domain.Gone, Fault: domain.FaultChannelClosed},
		"message_limit_exceeded": {Disposition: domain.Gone, Fault: domain.FaultWorkspaceFull},
		"restricted_action restricted_action_read_only_channel ekm_access_denied no_permission": {Disposition: domain.Gone, Fault: domain.FaultPostingForbidden},
		"ratelimited rate_limited": {Disposition: domain.Throttled, Fault: domain.FaultRateLimited},
		"request_timeout internal_error fatal_error service_unavailable org_login_required team_added_to_org": {Disposition: domain.Retry, Fault: domain.FaultServerError},
		"invalid_blocks no_text msg_too_long is_inactive metadata_too_large something_new":                    {Disposition: domain.Rejected, Fault: domain.FaultMessageRejected},
	} {
		for code := range strings.FieldsSeq(codes) {
			want.Status, want.VendorCode = 200, code
			if got := rig.Answer(t, inbox.Behaviour{Status: 200, Code: code}); got != want || got.Fault.Reason().IsZero() {
				t.Errorf("outcome = %+v, want %+v", got, want)
			}
		}
	}
	for _, status := range []int{200, 429} {
		if got := rig.Answer(t, inbox.Behaviour{Status: status, Code: "ratelimited", RetryAfter: "7"}); got.Disposition != domain.Throttled || got.Wait != 7*time.Second {
			t.Errorf("outcome = %+v", got)
		}
	}
}

func TestEachErrorOfAnEditHasItsOutcome(t *testing.T) {
	rig := newAppRig(t)
	first := rig.Send(t.Context(), news("", false)).Reference
	for code, want := range map[string]domain.Fault{
		"message_not_found": domain.FaultMessageGone, "edit_window_closed": domain.FaultMessageGone, "cant_update_message": domain.FaultMessageGone,
		"update_failed": domain.FaultServerError, "is_inactive": domain.FaultMessageRejected,
	} {
		rig.Inbox.Script(rig.Name, inbox.Behaviour{Status: 200, Code: code})
		if got := rig.Edit(t, first, channeltest.Order()); got.Fault != want {
			t.Errorf("outcome = %+v, want %s", got, want)
		}
	}
}

func TestWhatPeopleDoAtSlackPausesTheDestination(t *testing.T) {
	for want, act := range map[domain.Fault]func(*inbox.Inbox){
		domain.FaultAppRemoved:      func(in *inbox.Inbox) { in.RevokeToken(in.SlackToken(channeltest.Canary)) },
		domain.FaultChannelClosed:   func(in *inbox.Inbox) { in.ArchiveChannel(channeltest.Canary, true) },
		domain.FaultNeedsInvitation: func(in *inbox.Inbox) { in.RequireInvitation(channeltest.Canary) },
	} {
		rig := newAppRig(t)
		act(rig.Inbox)
		if got := rig.Send(t.Context(), channeltest.Order()); got.Disposition != domain.Gone || got.Fault != want {
			t.Errorf("outcome = %+v, want %s", got, want)
		}
	}
}

func TestA200WithoutATimestampIsNoSuccess(t *testing.T) {
	rig := newAppRig(t)
	for body, want := range map[string]domain.Disposition{
		``: domain.Retry, `ok`: domain.Retry, `{}`: domain.Retry, `{"ok":false}`: domain.Retry, `{"ok":true}`: domain.Retry,
		`<html>`: domain.Retry, `{"ok":true,"ts":"CANARY"}`: domain.Retry, `{"ok":true,"ts":"1.2"}`: domain.Accepted,
		`{"ok":true,"channel":{},"ts":"1.2","warning":"x"}`: domain.Accepted,
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprint(w, body) }))
		rig.Channel = slack.New(channeltest.Client(t)).At(server.URL)
		if got := rig.Send(t.Context(), channeltest.Order()); got.Disposition != want {
			t.Errorf("%s gives %+v", body, got)
		}
		server.Close()
	}
}

func TestADestinationSwitchesBetweenAWebhookAndAnApp(t *testing.T) {
	const hook, token = "https://hooks.slack.com/services/T1/B1/x", "xoxb-1"
	channels := deliver.Channels(domain.ByType[deliver.Channel](slack.New(channeltest.Client(t))))
	webhook, app := texts("url", hook), texts("token", token, "channel", "C1")
	for name, test := range map[string]struct {
		stored, typed, want domain.Settings
		problem             string
	}{
		"to an app":                   {webhook, app, app, ""},
		"to a webhook":                {app, webhook, webhook, ""},
		"to a webhook, in the form":   {app, texts("url", hook, "channel", "C1"), webhook, ""},
		"to another channel":          {app, texts("channel", "C2"), texts("token", token, "channel", "C2"), ""},
		"a webhook stays":             {webhook, nil, webhook, ""},
		"a channel without its token": {webhook, texts("channel", "C1"), texts("channel", "C1"), "token: "},
		"a token without its channel": {app, nil, texts("token", token), "channel: "},
		"both, from an app":           {app, texts("url", hook, "token", token), texts("url", hook, "token", token), "not both"},
		"both, from a webhook":        {webhook, texts("url", hook, "token", token), texts("url", hook, "token", token), "not both"},
	} {
		shop := func(settings domain.Settings) domain.Shop {
			paused := domain.DestinationState{Paused: domain.FaultAppRemoved}
			return domain.Shop{ID: "s", Destinations: []domain.Destination{{ID: "d", Type: slack.Type, Settings: settings, State: paused}}}
		}
		types := domain.Types{Destinations: domain.Describe(channels)}
		next := shop(test.stored).Reconfigured(shop(test.typed), types, time.Time{}).Destinations[0]
		identity := types.Destinations[0].Identity
		problems := channels.Check(next).Error()
		if identity(next.Settings) != identity(test.want) || (problems == "") != (test.problem == "") || !strings.Contains(problems, test.problem) {
			t.Errorf("%s: %q, %q", name, identity(next.Settings).Reveal(), problems)
		}
		if stays := identity(test.stored) == identity(test.want); stays != (next.State.Paused != "") {
			t.Errorf("%s: paused = %q", name, next.State.Paused)
		}
		if left := types.Destinations[0].Unbound(test.stored, next.Settings); len(left) > 0 {
			t.Errorf("%s: warns of %v", name, left)
		}
	}
}

func TestAnAppsMistakesAreNamedWithoutItsToken(t *testing.T) {
	for want, settings := range map[string]domain.Settings{
		"token: this is not":     texts("token", "Bearer xoxb-CANARY", "channel", "C1"),
		"channel: enter":         texts("token", "xoxb-1", "channel", "xoxb-1-CANARY"),
		"threads: a webhook can": texts("url", "https://hooks.slack.com/services/T1/B1/CANARY").With("threads", domain.Value{Flag: new(true)}),
	} {
		got := slack.New(channeltest.Client(t)).Check(domain.Destination{Settings: settings}).Error()
		channeltest.Contains(t, got, want)
		channeltest.Lacks(t, got, "CANARY")
	}
}

func TestANewTokenKeepsTheChannelsThreads(t *testing.T) {
	rig := newAppRig(t)
	first, before := rig.Send(t.Context(), news("", false)).Reference, rig.Channel.Traits(rig.Destination)
	rig.Destination.Settings = rig.Destination.Settings.With("token", domain.Value{Text: domain.Secret(rig.Inbox.SlackToken("next"))})
	after := rig.Channel.Traits(rig.Destination)
	if after.Room == "" || after.Room != before.Room || after.Endpoint == before.Endpoint || rig.Deliver(t, news(first, false)).ReplyTo != 1 {
		t.Errorf("traits = %+v, then %+v", before, after)
	}
}
