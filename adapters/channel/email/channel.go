// Package email sends messages through the operator's SMTP server, as HTML and plain text.
package email

import (
	"bytes"
	"cmp"
	"context"
	_ "embed" // for words.yaml
	"errors"
	"fmt"
	netmail "net/mail"
	"strings"
	"time"
	"unicode"

	"notify/adapters/dkim"
	"notify/adapters/outbound"
	"notify/app/deliver"
	"notify/domain"
	"notify/templates/words"
)

// Type is the destination's type in the shop file.
const Type = "email"

// DefaultConnections is few enough for any provider.
const DefaultConnections = 4

// longestSend is generous so that only SMTP's own timeouts end a send. Giving up after the final dot would send the mail twice.
const longestSend = time.Hour

//go:embed words.yaml
var wordsFile string

func init() { words.Add(wordsFile) }

var description = domain.Description{
	Type: Type, Rank: 20, Settings: []domain.Setting{
		{Key: "to", Kind: domain.RecipientsSetting, Required: true},
		{Key: "reply_to", Doc: "The email address that replies go to"},
		{Key: "threads", Kind: domain.FlagSetting, Doc: "Whether an order's mails form one thread, under one subject"},
	},
	Icon: `<rect x="3" y="5.5" width="18" height="13" rx="2"/><path d="m4 7.5 8 6 8-6"/>`, Color: "light-dark(#a15c07, #f3bb62)", CSS: cardCSS,
}

// Channel is the deliver.Channel for email.
type Channel struct {
	// server is nil if the operator has set up no mail.
	server      *server
	from        netmail.Address
	brand       domain.Brand
	connections int
	// account changes with the settings, so that corrected ones do not inherit an outage.
	account domain.Secret
	signer  *dkim.Signer
}

// Config is the operator's settings for mail.
type Config struct {
	// SMTPURL and From are NOTIFY_SMTP_URL and NOTIFY_MAIL_FROM.
	SMTPURL domain.Secret
	From    string
	// Connections is the most that are open at once. The default is DefaultConnections.
	Connections int
	// PublicURL gives the name by which Notify introduces itself.
	PublicURL string
	// Brand is at the head and foot of every mail, and names the sender unless From has a name of the operator's own.
	Brand domain.Brand
	// DKIM, if it has a key, signs every mail.
	DKIM dkim.Config
}

// New connects to nothing yet. Without a URL the channel checks and previews, and each Send fails with FaultMailNotConfigured.
func New(config Config) (*Channel, error) {
	smtpURL, from := strings.TrimSpace(config.SMTPURL.Reveal()), strings.TrimSpace(config.From)
	channel := &Channel{brand: config.Brand, connections: cmp.Or(config.Connections, DefaultConnections)}
	if from != "" {
		address, err := netmail.ParseAddress(from)
		if err != nil {
			return nil, errors.New("NOTIFY_MAIL_FROM is not an email address; write notify@example.com or Notify <notify@example.com>")
		}
		channel.from = *address
	}
	if name := channel.from.Name; name == "" || strings.EqualFold(name, words.OwnName) {
		channel.from.Name = cmp.Or(config.Brand.Name, name)
	}
	var err error
	if channel.signer, err = dkim.New(config.DKIM, channel.from.Address); err != nil {
		return nil, err
	}
	if smtpURL == "" {
		return channel, nil
	}
	server, err := parseServer(smtpURL)
	if err != nil {
		return nil, fmt.Errorf("NOTIFY_SMTP_URL %w", err)
	}
	if from == "" {
		return nil, errors.New("NOTIFY_SMTP_URL is set but NOTIFY_MAIL_FROM is not; set it to the address that mail comes from")
	}
	server.ownName, server.pool = ownName(config.PublicURL, channel.from.Address), newPool(channel.connections)
	channel.server, channel.account = server, domain.Secret(smtpURL+" "+channel.from.Address)
	return channel, nil
}

// Signer is nil unless mail is signed.
func (c *Channel) Signer() *dkim.Signer { return c.signer }

// Describe implements deliver.Channel.
func (*Channel) Describe() domain.Description { return description }

// Check implements deliver.Channel.
func (*Channel) Check(destination domain.Destination) (problems domain.Problems) {
	if address := replyAddress(destination); address != "" && !fitsHeader(address) {
		problems.Add("reply_to", "email.not_reply_address", address)
	}
	switch count := len(destination.To); {
	case count == 0:
		problems.Add("to", "email.no_recipient")
	case count > domain.MaxRecipients:
		problems.Add("to", "email.too_many", count, domain.MaxRecipients)
		return problems
	}
	seen := map[string]bool{}
	for i, recipient := range destination.To {
		path, key := fmt.Sprintf("to[%d]", i), strings.ToLower(strings.TrimSpace(recipient))
		if !isAddress(recipient) {
			problems.Add(path, "email.not_one_address", recipient)
		} else if seen[key] {
			problems.Add(path, "email.listed_twice", recipient)
		}
		seen[key] = true
	}
	return problems
}

// Traits implements deliver.Channel.
func (c *Channel) Traits(destination domain.Destination) deliver.Traits {
	// A shop whose mail hangs takes half of the connections at most, and leaves the rest to other shops and to signing in.
	pool := domain.Pool{Name: Type, Size: c.connections, Reserved: c.connections / 2}
	return deliver.Traits{
		Attaches: true, Parallel: c.connections, Pool: pool, Endpoint: c.account,
		Timeout: longestSend, Unavailable: c.server == nil,
		// A thread is in each recipient's mailbox, whatever the server and the other recipients are.
		Threads: destination.Settings.Flag("threads"), Room: Type,
	}
}

// Close ends the idle connections. The channel can still be used.
func (c *Channel) Close() {
	if c.server != nil {
		c.server.pool.closeIdle()
	}
}

// Preview implements deliver.Channel.
func (c *Channel) Preview(msg domain.OutboundMessage) (deliver.Preview, error) {
	letter, err := format(msg, c.brand)
	if err != nil {
		return deliver.Preview{}, err
	}
	preview, err := letter.card(c.from, msg.Recipient).Preview("Subject: " + letter.Subject + "\n\n" + letter.text())
	preview.Text = preview.Wire
	return preview, err
}

// Send implements deliver.Channel.
func (c *Channel) Send(ctx context.Context, destination domain.Destination, msg domain.OutboundMessage) domain.Outcome {
	if c.server == nil {
		return domain.Outcome{Disposition: domain.Rejected, Fault: domain.FaultMailNotConfigured}
	}
	if !isAddress(msg.Recipient) {
		return domain.Outcome{Disposition: domain.Rejected, Fault: domain.FaultRecipientRefused}
	}
	letter, err := format(msg, c.brand)
	if err != nil {
		return outbound.Unformattable()
	}
	message, err := letter.message(c.from, msg)
	if err != nil {
		return outbound.Unformattable()
	}
	// A notice is the service's own word, so an answer to it is for the operator.
	if address := replyAddress(destination); address != "" && !msg.Notice {
		message.ReplyToMailAddress(&netmail.Address{Address: address})
	}
	var content bytes.Buffer
	if _, err := message.WriteTo(&content); err != nil {
		return outbound.Unformattable()
	}
	signed, err := c.signer.Sign(content.Bytes())
	if err != nil {
		return outbound.Unformattable()
	}
	outcome := c.server.send(ctx, envelope{from: path(c.from.Address), to: path(msg.Recipient), content: signed})
	if outcome.Disposition == domain.Accepted {
		outcome.Reference = message.GetMessageID()
	}
	return outcome
}

// path writes an address as SMTP's commands take it.
func path(address string) string {
	return (&netmail.Address{Address: strings.TrimSpace(address)}).String()
}

// isAddress reports whether text is one bare address, without a name.
func isAddress(text string) bool { return domain.ValidEmail(strings.TrimSpace(text)) }

func replyAddress(destination domain.Destination) string {
	return strings.TrimSpace(destination.Settings.Text("reply_to"))
}

// fitsHeader reports whether text is one address that a header can hold as it is. Accents would have some
// servers refuse the whole mail, and a mail client may decode what looks like an encoded word into another address.
func fitsHeader(text string) bool {
	return isAddress(text) && !strings.Contains(text, "=?") && !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}
