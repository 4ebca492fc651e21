package discord

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"github.com/bwmarrin/discordgo"

	"notify/adapters/outbound"
	"notify/adapters/richtext"
	"notify/domain"
)

const maxThreadName = 100

// reference names a message, and the thread in a forum that was opened for its order, if any.
type reference struct{ message, thread string }

func parseReference(text string) reference {
	message, thread, inThread := strings.Cut(text, "/")
	if !snowflake.MatchString(message) || inThread && !snowflake.MatchString(thread) {
		return reference{}
	}
	return reference{message, thread}
}

func (r reference) String() string {
	if r.message == "" || r.thread == "" {
		return r.message
	}
	return r.message + "/" + r.thread
}

// converse posts in the order's own thread if it has one that is still open, and else begins.
func (c *Channel) converse(ctx context.Context, target outbound.Target, message discordgo.WebhookParams, msg domain.OutboundMessage) domain.Outcome {
	conversation := cmp.Or(msg.Conversation, &domain.Conversation{})
	first := parseReference(conversation.First)
	if first.thread != "" {
		outcome, _ := c.execute(ctx, target, message, first.thread)
		if !refusedWith(outcome, unknownChannel, unknownMessage, threadLocked, threadArchived, notForum) {
			outcome.Reference = reference{outcome.Reference, first.thread}.String()
			return outcome
		}
	}
	outcome, opened := c.begin(ctx, target, message, threadName(conversation.Title, msg.Message))
	outcome.Anew = outcome.Disposition == domain.Accepted && conversation.First != "" && (opened || first.thread != "")
	return outcome
}

// begin posts in a text channel, or opens a thread in a forum. Only a refusal tells which of the two a webhook belongs to.
func (c *Channel) begin(ctx context.Context, target outbound.Target, message discordgo.WebhookParams, name string) (_ domain.Outcome, opened bool) {
	post := func(forum bool) domain.Outcome {
		message := message
		if forum {
			message.ThreadName = name
		}
		outcome, channel := c.execute(ctx, target, message, "")
		if forum {
			// A thread has the id of the message that began it.
			outcome.Reference = reference{outcome.Reference, cmp.Or(channel, outcome.Reference)}.String()
		}
		return outcome
	}
	_, forum := c.forums.Load(target.Endpoint())
	outcome := post(forum)
	switch {
	case !forum && refusedWith(outcome, forumNeedsThread):
		c.forums.Store(target.Endpoint(), true)
		outcome, forum = post(true), true
	case forum && refusedWith(outcome, notForum):
		c.forums.Delete(target.Endpoint())
		outcome, forum = post(false), false
	}
	if refusedWith(outcome, tagRequired) {
		outcome.Fault = domain.FaultTagRequired
	}
	return outcome, forum
}

// threadName is the conversation's title. A message about no order opens a thread under its own first words.
func threadName(title string, message domain.Message) string {
	message.Title = cmp.Or(strings.TrimSpace(title), message.Title)
	content, _ := richtext.Prepare(message) // the message has been formatted already
	name := content.Title
	if name == "" && len(content.Body) > 0 {
		name = strings.Join(strings.Fields(content.Body[0].Words()), " ")
	}
	return richtext.Abridge(cmp.Or(name, content.Link.Label, "…"), maxThreadName, richtext.Units)
}

// Edit implements deliver.Editor. It leaves the message's content, which holds only the rule's mentions.
func (c *Channel) Edit(ctx context.Context, destination domain.Destination, of string, msg domain.OutboundMessage) domain.Outcome {
	target, err := c.webhook(destination)
	if err != nil {
		return outbound.AddressRefused()
	}
	first := parseReference(of)
	if first.message == "" {
		return domain.Outcome{Disposition: domain.Rejected, Fault: domain.FaultMessageGone}
	}
	message, err := format(msg.Message)
	if err != nil {
		return outbound.Unformattable()
	}
	target = inThread(target, first.thread)
	query := target.URL.Query()
	query.Del("wait")
	target.URL = target.URL.JoinPath("messages", first.message)
	target.URL.RawQuery = query.Encode()
	// Without allowed_mentions, Discord would read the content again by its defaults.
	_, nobody := pings(nil)
	return classifyEdit(c.request(ctx, target, http.MethodPatch, discordgo.WebhookEdit{Embeds: &message.Embeds, AllowedMentions: nobody}))
}
