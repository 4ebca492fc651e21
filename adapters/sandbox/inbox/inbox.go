// Package inbox stands in for the chat services, a mail server and a receiver of
// signed HTTP, on loopback. It refuses what they would, keeps what it accepts,
// and shows it on a page.
//
// Each webhook or mailbox has a name: the last part of its URL, or the recipient's address.
package inbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"time"

	"github.com/emersion/go-smtp"

	"notify/adapters/richtext/preview"
)

const defaultKeep = 10000

// Config sets up an Inbox. Its zero value is ready to use.
type Config struct {
	// Clock dates messages and runs the rate limits. The default is the system's.
	Clock func() time.Time
	// Zone is the one in which the page shows times. The default is UTC.
	Zone *time.Location
	// NoRateLimits lets the chats take messages at any pace.
	NoRateLimits bool
	// Keep is how many of the latest messages are kept. The default is 10,000.
	Keep int
}

// Kind is the service that a message was sent to. The values are the types of destination.
type Kind string

// The services.
const (
	Slack   Kind = "slack"
	Discord Kind = "discord"
	Email   Kind = "email"
	HTTP    Kind = "http"
)

// Received is a message that was accepted.
type Received struct {
	// Number counts from 1, in order of arrival.
	Number int
	Kind   Kind
	// Name is the webhook's name or the mail's recipient.
	Name   string
	Header http.Header
	// Query is that of the request's URL.
	Query url.Values
	// Body is the request's body or the whole mail, byte for byte.
	Body []byte
	// Text is how the message reads. A mail's begins with its subject.
	Text string
	// Subject and HTML are a mail's, decoded.
	Subject, HTML string
	Attachments   []Attachment
	At            time.Time
	// ReplyTo is the Number of the message that this one answers, and Replaces that of the one that an edit changes.
	ReplyTo, Replaces int
	// Broadcast says that a reply is shown in the channel too.
	Broadcast bool
	// Topic is the name of the thread that the message opened in a forum.
	Topic string
	// Pinged lists whom a chat would notify by name.
	Pinged []string

	card preview.Card
}

// Attachment is a mail's file, decoded.
type Attachment struct {
	Name, Type string
	Content    []byte
}

// Counts tallies what the inbox has seen.
type Counts struct {
	// Attempts counts HTTP requests and mail recipients as they arrive, whatever follows.
	Attempts int
	Accepted int
	// Refused counts what broke a service's rules, and LastRefusal says how.
	Refused     int
	LastRefusal string
	// RateLimited counts the answers of 429 that were not scripted.
	RateLimited int
	// Scripted counts the attempts that met a Behaviour.
	Scripted int
}

// Inbox is a running sandbox. It is safe for concurrent use.
type Inbox struct {
	config           Config
	services         []service
	webURL, mailHost string
	web              *http.Server
	mail             *smtp.Server
	mailListener     net.Listener
	closed           chan struct{}
	closeOnce        sync.Once
	serving          sync.WaitGroup

	mu       sync.Mutex
	messages []Received
	counts   Counts
	// changed is closed and replaced whenever anything above it changes.
	changed   chan struct{}
	scripts   map[string]*script
	secrets   map[string]string
	mailState mailState

	conversations conversations
	chats         *chatState
	telegram      telegram
}

// Start listens on two free loopback ports.
func Start(config Config) (*Inbox, error) {
	if config.Clock == nil {
		config.Clock = time.Now
	}
	config.Keep, config.Zone = cmp.Or(config.Keep, defaultKeep), cmp.Or(config.Zone, time.UTC)
	web, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("start the inbox: %w", err)
	}
	mail, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("start the inbox: %w", errors.Join(err, web.Close()))
	}
	in := &Inbox{
		config: config, webURL: "http://" + web.Addr().String(), mailHost: mail.Addr().String(), mailListener: mail,
		closed: make(chan struct{}), changed: make(chan struct{}),
		scripts: map[string]*script{}, secrets: map[string]string{}, chats: newChatState(),
		mailState: mailState{open: map[*mailConn]bool{}},
	}
	in.services = []service{in.slackService(), in.discordService(), in.telegramService(), teamsService(), in.receiverService()}
	in.web = &http.Server{Handler: in.routes(), ReadHeaderTimeout: time.Minute}
	in.mail = in.mailServer()
	// Both return only when the inbox is closed.
	in.serving.Go(func() { _ = in.web.Serve(web) })
	in.serving.Go(func() { _ = in.mail.Serve(mailListener{mail, in}) })
	return in, nil
}

// Close stops the inbox and ends whatever hangs. What it received can still be read.
func (in *Inbox) Close() {
	in.closeOnce.Do(func() {
		close(in.closed)
		_ = in.web.Close()
		_ = in.mail.Close()
		_ = in.mailListener.Close() // the mail server may not have taken it over yet
		in.serving.Wait()
	})
}

// SlackURL returns the URL of a Slack incoming webhook.
func (in *Inbox) SlackURL(name string) string {
	return in.webURL + "/services/T0SANDBOX/B0SANDBOX/" + url.PathEscape(name)
}

// DiscordURL returns the URL of a Discord webhook, as Discord's app copies it.
func (in *Inbox) DiscordURL(name string) string {
	return fmt.Sprintf("%s/api/webhooks/%s/%s", in.webURL, discordWebhookID(name), url.PathEscape(name))
}

// HTTPURL returns the URL of a receiver of signed events.
func (in *Inbox) HTTPURL(name string) string { return in.webURL + "/hooks/" + url.PathEscape(name) }

// SMTPURL returns a value for NOTIFY_SMTP_URL.
func (in *Inbox) SMTPURL() string { return "smtp://" + in.mailHost }

// PageURL returns the address of the page that shows messages as they arrive.
func (in *Inbox) PageURL() string { return in.webURL + "/" }

// Messages returns what was accepted, oldest first.
func (in *Inbox) Messages() []Received {
	messages, _ := in.snapshot()
	return slices.Clone(messages)
}

// Counts returns the tallies so far.
func (in *Inbox) Counts() Counts {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.counts
}

// Wait returns the messages as soon as done accepts them. It asks again whenever
// they or the Counts change, and done may call Counts but must not alter the messages.
func (in *Inbox) Wait(ctx context.Context, done func([]Received) bool) ([]Received, error) {
	for {
		messages, changed := in.snapshot()
		if done(messages) {
			return slices.Clone(messages), nil
		}
		select {
		case <-changed:
		case <-in.closed:
			return slices.Clone(messages), errors.New("the inbox was closed")
		case <-ctx.Done():
			return slices.Clone(messages), fmt.Errorf("wait for messages, having seen %+v: %w", in.Counts(), ctx.Err())
		}
	}
}

// snapshot needs no copy, since a stored message never changes.
func (in *Inbox) snapshot() ([]Received, <-chan struct{}) {
	in.mu.Lock()
	defer in.mu.Unlock()
	return slices.Clip(in.messages), in.changed
}

// change alters the inbox under its lock and wakes whoever waits.
func (in *Inbox) change(alter func()) {
	in.mu.Lock()
	defer in.mu.Unlock()
	alter()
	close(in.changed)
	in.changed = make(chan struct{})
}

func (in *Inbox) accept(message Received) (number int) {
	message.At = in.config.Clock()
	in.change(func() {
		in.counts.Accepted++
		message.Number = in.counts.Accepted
		if message.Kind == Email {
			message.ReplyTo = in.mailThread(message)
		}
		in.messages = append(in.messages[max(0, len(in.messages)+1-in.config.Keep):], message)
	})
	return message.Number
}

func (in *Inbox) noteRefusal(kind Kind, reason error) {
	in.change(func() {
		in.counts.Refused++
		in.counts.LastRefusal = fmt.Sprintf("%s: %v", kind, reason)
	})
}
