package channeltest

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"strings"
	"testing"

	"notify/adapters/sandbox/describetest"
	"notify/adapters/sandbox/inbox"
	"notify/app/deliver"
	"notify/domain"
)

// Canary is the name of the webhook or mailbox that the suite sends to. It stands for the secret in a URL.
const Canary = "CANARY123"

// Run holds a channel to the contract. newRig returns a fresh rig whose Name begins with Canary.
func Run(t *testing.T, newRig func(testing.TB) Rig) {
	tests := map[string]func(*testing.T, Rig){
		"a sound destination passes the check and gets the order": deliversOnce,
		"the preview reads as the message that arrives":           previewsWhatIsSent,
		"a destination without settings has each problem named":   namesMissingSettings,
		"a dropped connection is retried and reveals no secret":   survivesDrop,
		"a hanging destination is left when the context ends":     heedsContext,
		"an empty message fails visibly and sends nothing":        rejectsEmptyMessage,
	}
	rig := newRig(t)
	traits := rig.Channel.Traits(rig.Destination)
	if !traits.Machine {
		maps.Copy(tests, messageTests)
	}
	if traits.Threads {
		maps.Copy(tests, threadTests)
	}
	if traits.Edits {
		maps.Copy(tests, editTests)
	}
	describetest.Check(t, rig.Channel.Describe())
	for name, test := range tests {
		t.Run(name, func(t *testing.T) { test(t, newRig(t)) })
	}
}

func deliversOnce(t *testing.T, rig Rig) {
	if problems := rig.Channel.Check(rig.Destination); len(problems) > 0 {
		t.Errorf("problems = %v", problems)
	}
	Contains(t, rig.Deliver(t, Order()).Text, "2026000123")
	if counts := rig.Inbox.Counts(); counts != (inbox.Counts{Attempts: 1, Accepted: 1}) {
		t.Errorf("counts = %+v", counts)
	}
}

func previewsWhatIsSent(t *testing.T, rig Rig) {
	msg := Order()
	msg.Message.Title += ` <script>"x"</script>`
	msg.Message.Body += "\n\n<img src=x onerror=x> [x](javascript:x)"
	preview, err := rig.Channel.Preview(msg)
	if err != nil || rig.Inbox.Counts().Attempts > 0 {
		t.Fatalf("error = %v, counts = %+v", err, rig.Inbox.Counts())
	}
	if arrived := rig.Deliver(t, msg).Text; preview.Text != arrived {
		t.Errorf("the preview reads\n%s\nand the message\n%s", preview.Text, arrived)
	}
	Contains(t, preview.Wire, "2026000123")
	Contains(t, preview.HTML, `class="pv-card`, "2026000123")
	Lacks(t, preview.HTML, "<script", "<img", "<style", "style=", "javascript:", "ZgotmplZ")
}

func namesMissingSettings(t *testing.T, rig Rig) {
	problems := deliver.Channels(domain.ByType(rig.Channel)).Check(domain.Destination{ID: "bare", Type: rig.Destination.Type})
	for _, setting := range rig.Channel.Describe().Settings {
		if named := strings.Contains("\n"+problems.Error(), "\n"+setting.Key+": "); named != setting.Required {
			t.Errorf("%+v, but the problems are %q", setting, problems)
		}
	}
}

func survivesDrop(t *testing.T, rig Rig) {
	outcome := rig.Answer(t, inbox.Behaviour{Drop: true, Times: 1})
	if want := (domain.Outcome{Disposition: domain.Retry, Fault: cmp.Or(rig.Unreachable, domain.FaultUnreachable)}); outcome != want {
		t.Errorf("outcome = %+v, want %+v", outcome, want)
	}
	if attempts := rig.Inbox.Counts().Attempts; attempts != 1 {
		t.Errorf("one Send made %d attempts", attempts)
	}
	echoed := rig.Answer(t, inbox.Behaviour{Status: 451, Code: rig.Name, Times: 1})
	Lacks(t, fmt.Sprintf("%+v %+v %+v", outcome, echoed, rig.Channel.Traits(rig.Destination)), Canary)
	rig.Deliver(t, Order())
}

func heedsContext(t *testing.T, rig Rig) {
	rig.Inbox.Script(rig.Name, inbox.Behaviour{Hang: true})
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		_, _ = rig.Inbox.Wait(ctx, func([]inbox.Received) bool { return rig.Inbox.Counts().Scripted > 0 })
	}()
	if got, want := rig.Send(ctx, Order()), (domain.Outcome{Disposition: domain.Retry, Fault: domain.FaultInterrupted}); got != want {
		t.Errorf("outcome = %+v, want %+v", got, want)
	}
}

func rejectsEmptyMessage(t *testing.T, rig Rig) {
	msg := domain.OutboundMessage{DeliveryID: Order().DeliveryID, Message: domain.Message{Title: " \n", Body: "&#32;\n\n- "}}
	if got, want := rig.Send(t.Context(), msg), (domain.Outcome{Disposition: domain.Rejected, Fault: domain.FaultUnformattable}); got != want {
		t.Errorf("outcome = %+v, want %+v", got, want)
	}
	if _, err := rig.Channel.Preview(msg); domain.CodeOf(err) != domain.Invalid || rig.Inbox.Counts().Attempts > 0 {
		t.Errorf("the preview's error = %v, counts = %+v", err, rig.Inbox.Counts())
	}
}

// Contains fails the test unless text has every part.
func Contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from\n%.3000s", part, text)
		}
	}
}

// Lacks fails the test if text has any of the parts.
func Lacks(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q is in\n%.3000s", part, text)
		}
	}
}
