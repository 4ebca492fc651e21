package email

import (
	"strings"
	"testing"

	"notify/adapters/channel/channeltest"
	"notify/adapters/sandbox/inbox"
	"notify/domain"
)

const sender = "Kavárna <notify@hub.example>"

func newChannel(t testing.TB, smtpURL string) *Channel {
	t.Helper()
	channel, err := New(Config{SMTPURL: domain.Secret(smtpURL), From: sender})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(channel.Close)
	return channel
}

func newRig(t testing.TB) channeltest.Rig {
	in, name := channeltest.StartInbox(t), channeltest.Canary+"@example.com"
	destination := domain.Destination{Type: Type, To: []string{name, "colleague@example.com"}}
	return channeltest.Rig{Unreachable: domain.FaultMailUnreachable, Inbox: in, Channel: newChannel(t, in.SMTPURL()), Destination: destination, Name: name}
}

func TestConformance(t *testing.T) { channeltest.Run(t, newRig) }

func TestARetryIsTheSameAutomaticMailToOneRecipient(t *testing.T) {
	rig, msg := newRig(t), channeltest.Order()
	for range 2 {
		arrived := rig.Deliver(t, msg)
		for name, want := range map[string]string{
			"Message-ID": "<" + msg.DeliveryID + "@hub.example>", "To": "<" + rig.Name + ">", "Auto-Submitted": "auto-generated", "List-Unsubscribe": "",
		} {
			if got := arrived.Header.Get(name); got != want {
				t.Errorf("%s = %q, want %q", name, got, want)
			}
		}
	}
}

func TestAnUnsubscribeURLIsInTheHeadersAndTheFooter(t *testing.T) {
	msg := channeltest.Order()
	msg.UnsubscribeURL = "https://hub.example/unsubscribe/token"
	arrived := newRig(t).Deliver(t, msg)
	channeltest.Contains(t, string(arrived.Body), "List-Unsubscribe: <"+msg.UnsubscribeURL+">", "List-Unsubscribe-Post: List-Unsubscribe=One-Click")
	channeltest.Contains(t, arrived.Text, "Odhlásit odběr: "+msg.UnsubscribeURL)
	channeltest.Contains(t, arrived.HTML, `href="`+msg.UnsubscribeURL+`"`)
}

func TestANameCannotAddAHeaderOrMarkup(t *testing.T) {
	rig, msg := newRig(t), channeltest.Order()
	msg.Message.Title = "Eva\r\nBcc: x@example.com =?utf-8?q?x?= <b>"
	msg.Message.Body = domain.EscapeMarkdown(channeltest.HostileItem)
	msg.Message.Fields[1].Value = "<b>"
	msg.UnsubscribeURL = "https://hub.example/\r\nBcc: x@example.com"
	arrived := rig.Deliver(t, msg)
	if subject := strings.ReplaceAll(arrived.Subject, "\u200b", ""); subject != "Eva Bcc: x@example.com =?utf-8?q?x?= <b>" || arrived.Header.Get("Bcc") != "" {
		t.Errorf("subject = %q, headers = %v", subject, arrived.Header)
	}
	channeltest.Contains(t, arrived.HTML, "Mug &lt;XL&gt; &amp; &lt;https://example.com|View order&gt; [pay](https://example.com)")
	channeltest.Lacks(t, arrived.HTML, "<b>", `href="https://example.com`, "ZgotmplZ")

	rig.Name += "\r\nBcc: x@example.com"
	if outcome := rig.Send(t.Context(), msg); outcome.Fault != domain.FaultRecipientRefused {
		t.Errorf("outcome = %+v", outcome)
	}
}

func TestEachReplyHasItsOutcome(t *testing.T) {
	for behaviour, want := range map[inbox.Behaviour]domain.Outcome{
		{Status: 450, Code: "4.2.0"}:                         {Disposition: domain.Retry, Fault: domain.FaultMailDeferred, Scope: domain.ScopeMessage},
		{Status: 450, Code: "4.7.1"}:                         {Disposition: domain.Retry, Fault: domain.FaultMailDeferred, Scope: domain.ScopeRecipient},
		{Status: 550, Code: "5.4.5", Stage: inbox.AfterBody}: {Disposition: domain.Retry, Fault: domain.FaultMailDeferred, Scope: domain.ScopeService},
		{Status: 452, Code: "4.3.1"}:                         {Disposition: domain.Retry, Fault: domain.FaultMailDeferred},
		{Status: 553, Code: "5.1.8"}:                         {Disposition: domain.Retry, Fault: domain.FaultMailSetup, Scope: domain.ScopeService},
		{Status: 550, Code: "5.1.1"}:                         {Disposition: domain.Rejected, Fault: domain.FaultRecipientRefused},
		{Status: 530, Code: "5.7.0"}:                         {Disposition: domain.Retry, Fault: domain.FaultMailSetup, Scope: domain.ScopeService},
		{Status: 554, Code: "5.7.1", Stage: inbox.AfterBody}: {Disposition: domain.Rejected, Fault: domain.FaultMessageRejected},
		{Status: 451, Code: "4.3.0", Stage: inbox.AfterBody}: {Disposition: domain.Retry, Fault: domain.FaultMailDeferred},
		{Drop: true, Stage: inbox.AfterBody}:                 {Disposition: domain.Retry, Fault: domain.FaultMailUnreachable},
	} {
		rig := newRig(t)
		want.Status, want.VendorCode = behaviour.Status, behaviour.Code
		if got := rig.Answer(t, behaviour); got != want || len(rig.Inbox.Messages()) > 0 {
			t.Errorf("outcome = %+v, want %+v", got, want)
		}
	}
}

func TestALinkLostAtQuitIsDelivered(t *testing.T) {
	rig := newRig(t)
	outcome := rig.Answer(t, inbox.Behaviour{Drop: true, Stage: inbox.AtQuit})
	rig.Channel.(*Channel).Close()
	if outcome.Disposition != domain.Accepted || len(rig.Inbox.Messages()) != 1 {
		t.Errorf("outcome = %+v, counts = %+v", outcome, rig.Inbox.Counts())
	}
}

func TestWithoutAServerSendSaysSoAndPreviewWorks(t *testing.T) {
	channel, err := New(Config{})
	if err != nil {
		t.Fatal(err)
	}
	if outcome := channel.Send(t.Context(), domain.Destination{}, channeltest.Order()); outcome.Fault != domain.FaultMailNotConfigured {
		t.Errorf("outcome = %+v", outcome)
	}
	if preview, err := channel.Preview(channeltest.Order()); err != nil || !strings.HasPrefix(preview.Wire, "Subject: Nová") {
		t.Errorf("preview = %+v, %v", preview, err)
	}
}

func TestBadSettingsAreNamedWithoutThePassword(t *testing.T) {
	for settings, want := range map[[2]string]string{
		{"smtp://user:CANARY/1@mail.example", sender}:     "percent-encoded",
		{"smtp://user:12#CANARY@mail.example", sender}:    "percent-encoded",
		{"smtp://user:CANARY%@mail.example", sender}:      "percent-encoded",
		{"https://user:CANARY@mail.example", sender}:      "NOTIFY_SMTP_URL must look like",
		{"smtp://user:CANARY@mail.example:99999", sender}: "NOTIFY_SMTP_URL must look like",
		{"smtp://user:CANARY@mail.example", ""}:           "NOTIFY_MAIL_FROM is not;",
		{"smtp://user:CANARY@mail.example", "notify"}:     "NOTIFY_MAIL_FROM is not an email address",
	} {
		if _, err := New(Config{SMTPURL: domain.Secret(settings[0]), From: settings[1]}); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "CANARY") {
			t.Errorf("%q: error = %v, want %q", settings, err, want)
		}
	}
}

func TestCheckNamesEachBadRecipient(t *testing.T) {
	problems := newChannel(t, "").Check(domain.Destination{To: []string{"a@example.com", "b@example.com, c@example.com", "A@example.com", "owner"}})
	channeltest.Contains(t, problems.Error(), "to[1]: ", `to[2]: "A@example.com" is listed twice`, "to[3]: ")
	channeltest.Lacks(t, problems.Error(), "to[0]")
}

func TestAnAcceptedMailsMessageIDIsItsReference(t *testing.T) {
	rig := newRig(t)
	reference := rig.Send(t.Context(), channeltest.Order()).Reference
	if want := rig.Inbox.Messages()[0].Header.Get("Message-ID"); reference != want {
		t.Errorf("reference = %q, want %q", reference, want)
	}
	channeltest.Lacks(t, reference, channeltest.Canary)
}

func BenchmarkFormatting(b *testing.B) { channeltest.BenchmarkFormatting(b, newRig(b).Channel) }
