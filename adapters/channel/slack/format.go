package slack

import (
	"encoding/json"
	"slices"
	"strings"

	slackapi "github.com/slack-go/slack"
	"github.com/slack-go/slack/slackutilsx"

	"notify/adapters/richtext"
	"notify/domain"
)

// Slack's limits.
const (
	maxHeader = 150
	maxBlocks = 50
	maxText   = 3000
	// maxBlockBytes stays under an undocumented limit on all blocks together, reported at about 13,000.
	maxBlockBytes = 12000
)

// How those limits are shared out.
const (
	maxFieldBytes  = 2000
	maxFieldsBytes = 3500
	maxFooter      = 200
	// A phone shows only the beginning of the fallback text.
	maxFallbackTitle = 300
	maxFallbackLine  = 1000
)

// format builds the message from plain_text and rich_text alone. Slack reads no
// markup in either, whereas mrkdwn has no way to escape *, _, ~ or a backtick.
func format(message domain.Message) (*slackapi.WebhookMessage, error) {
	return compose(message, richtext.Units)
}

// formatEdit builds a message that mentions nobody. Slack measures the text of an edit in bytes, and takes 4000.
func formatEdit(message domain.Message) (*slackapi.WebhookMessage, error) {
	message.Mentions = nil
	return compose(message, func(text string) int { return len(text) })
}

func compose(message domain.Message, fallbackSize richtext.Measure) (*slackapi.WebhookMessage, error) {
	content, err := richtext.Prepare(message)
	if err != nil {
		return nil, err
	}
	content.Fields = content.FitFields(maxFieldBytes, maxFieldsBytes, func(text string) int { return encodedSize(text) })
	mentions := richtext.Mentions(message, Type)

	var above []slackapi.Block
	if content.Title != "" {
		above = append(above, slackapi.NewHeaderBlock(plainText(content.Title, maxHeader)))
	}
	above = append(above, mentionBlocks(mentions)...)
	below := slices.Concat(richBlocks(content.FieldLines()), richBlocks(content.LinkLine()))
	if content.Footer != "" {
		below = append(below, slackapi.NewContextBlock("", plainText(content.Footer, maxFooter)))
	}
	around := func(body richtext.Text) []slackapi.Block { return slices.Concat(above, richBlocks(body), below) }
	body := content.FitBody(maxBlockBytes, func(body richtext.Text) bool {
		blocks := around(body)
		return len(blocks) <= maxBlocks && encodedSize(blocks) <= maxBlockBytes && !slices.ContainsFunc(body, tooLong)
	})
	return &slackapi.WebhookMessage{
		Text:        fallback(content, mentions, fallbackSize),
		Blocks:      &slackapi.Blocks{BlockSet: around(body)},
		UnfurlLinks: new(false),
		UnfurlMedia: new(false),
	}, nil
}

// fallback is what a notification and a screen reader get: the title, the fields, then the body.
func fallback(content richtext.Content, mentions []domain.Mention, size richtext.Measure) string {
	escaped := func(text string) int { return size(slackutilsx.EscapeMessage(text)) }
	var fields []string
	for _, line := range content.FieldLines() {
		fields = append(fields, line.Words())
	}
	above := []string{
		richtext.Abridge(content.Title, maxFallbackTitle, escaped),
		richtext.Abridge(strings.Join(fields, " · "), maxFallbackLine, escaped),
	}
	var pings []string
	for _, mention := range mentions {
		if mention.Role {
			pings = append(pings, "<!subteam^"+mention.ID+">")
		} else {
			pings = append(pings, "<@"+mention.ID+">")
		}
	}
	around := func(body richtext.Text) string {
		words := body.Join(func(line richtext.Line) string { return line.Marker() + line.Words() })
		text := richtext.Paragraphs(above[0], above[1], words)
		if text == "" {
			text = content.Link.Label
		}
		return strings.ReplaceAll(richtext.Paragraphs(slackutilsx.EscapeMessage(text), strings.Join(pings, " ")), "\n\n", "\n")
	}
	return around(content.FitBody(maxFallbackLine, func(body richtext.Text) bool { return size(around(body)) <= maxText }))
}

func plainText(line string, limit int) *slackapi.TextBlockObject {
	return slackapi.NewTextBlockObject(slackapi.PlainTextType, richtext.Abridge(line, limit, escapedSize), false, false)
}

func tooLong(line richtext.Line) bool { return escapedSize(line.Words()) > maxText }

// escapedSize counts &, < and > as their entities, since Slack does not say how it counts them.
func escapedSize(text string) int { return richtext.Units(slackutilsx.EscapeMessage(text)) }

func encodedSize(value any) int {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // strings and blocks always encode
	return encoded.Len()
}
