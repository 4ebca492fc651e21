package discord

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"notify/adapters/richtext"
	"notify/domain"
)

// Discord's limits.
const (
	maxTitle       = 256
	maxDescription = 4096
	maxFieldValue  = 1024
	maxEmbed       = 6000
)

// How the embed's limit is shared out.
const (
	maxFields = 3000
	maxFooter = 200
	// A link longer than this is on the title only.
	maxLinkLine = 1000
	// Longer values get a row of their own.
	maxInlineValue = 40
)

// noName stands in for a field's name, which may not be empty.
const noName = "\u200b"

func format(message domain.Message) (*discordgo.WebhookParams, error) {
	content, err := richtext.Prepare(message)
	if err != nil {
		return nil, err
	}
	link := content.LinkLine()
	if size(markdown(link)) > maxLinkLine {
		link, content.Title = nil, cmp.Or(content.Title, content.Link.Label)
	}
	embed := &discordgo.MessageEmbed{Title: escape(richtext.Abridge(content.Title, maxTitle, escapedSize)), Color: content.Color}
	// Discord refuses the whole message over a URL such as http://localhost.
	if address, err := url.Parse(content.Link.URL); err == nil && embed.Title != "" && strings.Contains(address.Hostname(), ".") {
		embed.URL = content.Link.URL
	}
	room := maxEmbed - size(embed.Title)
	if content.Footer != "" {
		embed.Footer = &discordgo.MessageEmbedFooter{Text: richtext.Abridge(content.Footer, maxFooter, size)}
		room -= size(embed.Footer.Text)
	}
	for _, field := range content.FitFields(maxFieldValue, maxFields, escapedSize) {
		name, value := cmp.Or(escape(field.Name), noName), escape(field.Value)
		embed.Fields = append(embed.Fields, &discordgo.MessageEmbedField{Name: name, Value: value, Inline: size(value) <= maxInlineValue})
		room -= size(name) + size(value)
	}
	room = min(room, maxDescription)
	describe := func(body richtext.Text) string { return markdown(slices.Concat(body, link)) }
	embed.Description = describe(content.FitBody(room, func(body richtext.Text) bool { return size(describe(body)) <= room }))

	params := &discordgo.WebhookParams{Embeds: []*discordgo.MessageEmbed{embed}, Components: []discordgo.MessageComponent{}}
	params.Content, params.AllowedMentions = pings(richtext.Mentions(message, Type))
	return params, nil
}

// pings returns the text that pings, which works only outside an embed, and the permission to ping those and nobody else.
func pings(mentions []domain.Mention) (string, *discordgo.MessageAllowedMentions) {
	allowed := &discordgo.MessageAllowedMentions{Parse: []discordgo.AllowedMentionType{}}
	var tags []string
	for _, mention := range mentions {
		switch {
		case !snowflake.MatchString(mention.ID):
		case mention.Role:
			allowed.Roles, tags = append(allowed.Roles, mention.ID), append(tags, "<@&"+mention.ID+">")
		default:
			allowed.Users, tags = append(allowed.Users, mention.ID), append(tags, "<@"+mention.ID+">")
		}
	}
	return strings.Join(tags, " "), allowed
}

// size also keeps an embed within 9000 bytes: legal ones of about 10 kB are reported to fail.
func size(text string) int { return max(richtext.Units(text), (2*len(text)+2)/3) }

func escapedSize(text string) int { return size(escape(text)) }
