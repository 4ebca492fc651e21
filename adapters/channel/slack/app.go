package slack

import (
	"context"
	"fmt"
	"hash/crc32"
	"strings"

	slackapi "github.com/slack-go/slack"

	"notify/adapters/outbound"
	"notify/domain"
)

// post is the body of chat.postMessage.
type post struct {
	Channel     string           `json:"channel"`
	Text        string           `json:"text"`
	Blocks      *slackapi.Blocks `json:"blocks"`
	UnfurlLinks bool             `json:"unfurl_links"`
	UnfurlMedia bool             `json:"unfurl_media"`
	Thread      string           `json:"thread_ts,omitempty"`
	Broadcast   bool             `json:"reply_broadcast,omitempty"`
}

// update is the body of chat.update.
type update struct {
	Channel string           `json:"channel"`
	TS      string           `json:"ts"`
	Text    string           `json:"text"`
	Blocks  *slackapi.Blocks `json:"blocks"`
	// Parse is "client" if it is left out, unlike a post's.
	Parse string `json:"parse"`
}

func (c *Channel) sendAsApp(ctx context.Context, to app, message *slackapi.WebhookMessage, conversation *domain.Conversation) domain.Outcome {
	alone := post{Channel: to.channel, Text: message.Text, Blocks: message.Blocks}
	if conversation == nil || conversation.First == "" || !to.threads {
		return c.post(ctx, to, alone)
	}
	if first, here := to.find(conversation.First); here {
		reply := alone
		reply.Thread, reply.Broadcast = first.TS, conversation.Urgent
		if outcome := c.post(ctx, to, reply); outcome.Fault != domain.FaultMessageGone {
			return outcome
		}
	}
	outcome := c.post(ctx, to, alone)
	outcome.Anew = outcome.Disposition == domain.Accepted
	return outcome
}

func (c *Channel) post(ctx context.Context, to app, body post) domain.Outcome {
	outcome, posted := classifyCall(to.token, c.api.call(ctx, "chat.postMessage", to.token, body))
	switch {
	case outcome.Disposition == domain.Accepted:
		outcome.Reference = to.reference(posted)
	case outcome.Fault == domain.FaultMessageGone && body.Thread == "":
		outcome.Fault = domain.FaultMessageRejected
	}
	return outcome
}

// Edit implements deliver.Editor.
func (c *Channel) Edit(ctx context.Context, destination domain.Destination, reference string, msg domain.OutboundMessage) domain.Outcome {
	to, isApp := appOf(destination)
	first, here := to.find(reference)
	if !isApp || !here {
		return domain.Outcome{Disposition: domain.Rejected, Fault: domain.FaultMessageGone}
	}
	message, err := formatEdit(msg.Message)
	if err != nil {
		return outbound.Unformattable()
	}
	body := update{Channel: first.Channel, TS: first.TS, Text: message.Text, Blocks: message.Blocks, Parse: "none"}
	outcome, _ := classifyCall(to.token, c.api.call(ctx, "chat.update", to.token, body))
	return outcome
}

// reference holds the channel's id, which an edit needs where a post takes a name too,
// and a checksum of the channel as it was set, which tells when the destination has moved.
func (a app) reference(posted messageID) string {
	if !channelID.MatchString(posted.Channel) {
		posted.Channel = ""
	}
	return posted.Channel + "/" + posted.TS + "/" + a.checksum()
}

// find reads a reference, and reports whether that message is in the destination's present channel.
func (a app) find(reference string) (_ messageID, here bool) {
	parts := strings.Split(reference, "/")
	if len(parts) != 3 {
		return messageID{}, false
	}
	found := messageID{Channel: parts[0], TS: parts[1]}
	here = found.Channel == a.channel || parts[2] == a.checksum()
	if found.Channel == "" {
		found.Channel = a.channel
	}
	return found, here
}

func (a app) checksum() string {
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(a.room())))
}
