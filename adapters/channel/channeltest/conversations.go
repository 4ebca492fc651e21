package channeltest

import (
	"testing"

	"notify/adapters/sandbox/inbox"
	"notify/app/deliver"
	"notify/domain"
)

// threadTests are for a destination whose Traits say Threads, and editTests for one whose say Edits.
var (
	threadTests = map[string]func(*testing.T, Rig){
		"a reply joins its first message":          joinsFirst,
		"a deleted first message loses no news":    outlivesFirst,
		"a reference from elsewhere loses no news": outlivesStrangeReference,
	}
	editTests = map[string]func(*testing.T, Rig){
		"an edit keeps text as text and pings nobody":  editsQuietly,
		"an edit that changes nothing is accepted":     acceptsSameEdit,
		"an edit of a deleted message says it is gone": reportsGoneMessage,
	}
)

// InConversation returns a message about the sample order. first is empty for the one that begins the conversation.
func InConversation(title, first string) domain.OutboundMessage {
	msg := Order()
	msg.Message.Title = title
	msg.Conversation = &domain.Conversation{Key: "c0ffee00c0ffee00", Title: "Objednávka 2026000123", First: first}
	if first != "" {
		msg.DeliveryID = "0195934f-6f80-7000-8000-00000000d002"
	}
	return msg
}

// Converse sends a message that has to be accepted, and returns its outcome and how it arrived.
func (r Rig) Converse(t testing.TB, title, first string) (domain.Outcome, inbox.Received) {
	t.Helper()
	before, outcome := len(r.Inbox.Messages()), r.Send(t.Context(), InConversation(title, first))
	messages := r.Inbox.Messages()
	if outcome.Disposition != domain.Accepted || len(messages) != before+1 {
		t.Fatalf("outcome = %+v with %d new messages; the inbox's last refusal: %s", outcome, len(messages)-before, r.Inbox.Counts().LastRefusal)
	}
	Lacks(t, outcome.Reference, Canary)
	Contains(t, messages[before].Text, title)
	return outcome, messages[before]
}

// Edit makes one attempt at an edit.
func (r Rig) Edit(t testing.TB, reference string, msg domain.OutboundMessage) domain.Outcome {
	t.Helper()
	editor, edits := r.Channel.(deliver.Editor)
	if !edits {
		t.Fatal("the traits say Edits, but the channel is no deliver.Editor")
	}
	return editor.Edit(t.Context(), r.Destination, reference, msg)
}

func joinsFirst(t *testing.T, rig Rig) {
	began, first := rig.Converse(t, "Nová", "")
	if began.Anew || began.Reference == "" && rig.Channel.Traits(rig.Destination).Edits {
		t.Fatalf("the first outcome = %+v", began)
	}
	for _, title := range []string{"Zaplacena", "Odeslána"} {
		outcome, reply := rig.Converse(t, title, began.Reference)
		if outcome.Anew || reply.ReplyTo != first.Number && !rig.NoReplies {
			t.Errorf("%q replies to %d and not to %d; outcome = %+v", title, reply.ReplyTo, first.Number, outcome)
		}
	}
}

// outlivesFirst lets a channel that cannot tell, such as mail, go on as if the message were there.
func outlivesFirst(t *testing.T, rig Rig) {
	began, first := rig.Converse(t, "Nová", "")
	rig.Inbox.Delete(first.Number)
	outcome, news := rig.Converse(t, "Zaplacena", began.Reference)
	if !outcome.Anew {
		if news.ReplyTo == 0 && !rig.NoReplies {
			t.Errorf("the news left its conversation, but the outcome = %+v", outcome)
		}
		return
	}
	if _, reply := rig.Converse(t, "Odeslána", outcome.Reference); reply.ReplyTo != news.Number && !rig.NoReplies {
		t.Errorf("the next message replies to %d and not to %d", reply.ReplyTo, news.Number)
	}
}

// outlivesStrangeReference is for a destination whose settings have changed since the first message.
func outlivesStrangeReference(t *testing.T, rig Rig) { rig.Converse(t, "Zaplacena", "unknown") }

func editsQuietly(t *testing.T, rig Rig) {
	const mentioned = "80351110224678912"
	began, first := rig.Converse(t, "Nová", "")
	msg := InConversation("Zaplacena "+HostileName, "")
	msg.Message.Body = domain.EscapeMarkdown(HostileItem)
	msg.Message.Mentions = []domain.Mention{{Channel: rig.Destination.Type, ID: mentioned}}
	if outcome := rig.Edit(t, began.Reference, msg); outcome.Disposition != domain.Accepted {
		t.Fatalf("outcome = %+v; the inbox's last refusal: %s", outcome, rig.Inbox.Counts().LastRefusal)
	}
	edited, _ := rig.Inbox.Current(first.Number)
	Contains(t, edited.Text, "Zaplacena "+HostileName, HostileItem, Total)
	if messages := len(rig.Inbox.Messages()); len(edited.Pinged) > 0 || messages != 1 {
		t.Errorf("the edit pinged %q, and there are %d messages", edited.Pinged, messages)
	}
}

func acceptsSameEdit(t *testing.T, rig Rig) {
	began, _ := rig.Converse(t, "Nová", "")
	if outcome := rig.Edit(t, began.Reference, InConversation("Nová", "")); outcome.Disposition != domain.Accepted || outcome.Fault != "" {
		t.Errorf("outcome = %+v", outcome)
	}
}

func reportsGoneMessage(t *testing.T, rig Rig) {
	began, first := rig.Converse(t, "Nová", "")
	rig.Inbox.Delete(first.Number)
	for _, reference := range []string{began.Reference, "unknown"} {
		outcome := rig.Edit(t, reference, InConversation("Zaplacena", ""))
		if outcome.Disposition != domain.Rejected || outcome.Fault != domain.FaultMessageGone || len(rig.Inbox.Messages()) != 1 {
			t.Errorf("%q: outcome = %+v", reference, outcome)
		}
	}
}
