package deliver

import (
	"context"
	"net/http"

	"notify/app"
	"notify/domain"
)

// ChatApps are the operator's own apps at chat services, by the type of destination that each connects. A type has one or the other.
type ChatApps struct {
	Installers map[string]Installer
	Bots       map[string]Bot
}

// Offers reports whether an owner can connect a type of destination without copying anything.
func (a ChatApps) Offers(typeName string) bool {
	return a.Installers[typeName] != nil || a.Bots[typeName] != nil
}

// RedirectURL is where an Installer's vendor sends every owner back to. The operator registers it there.
func RedirectURL(publicURL, typeName string) string {
	return publicURL + "/connect/" + typeName + "/callback"
}

// BotURL is where a Bot's vendor posts its events.
func BotURL(publicURL, typeName string) string { return publicURL + "/webhooks/" + typeName }

// Installer connects a chat by OAuth. Its errors are fit to show to an owner.
type Installer interface {
	// AuthorizeURL is the page on which an owner approves. It leads back to redirectURL with state, and a code or an error.
	AuthorizeURL(redirectURL, state string) string
	// Exchange trades a code for a place, or for a workspace if this is a RoomChooser. A bad code is domain.Invalid.
	Exchange(ctx context.Context, code, redirectURL string) (domain.ChatPlace, error)
	// NeedsHTTPS says that the vendor takes no other redirect URL, not even on loopback.
	NeedsHTTPS() bool
}

// RoomChooser is an Installer whose vendor leaves the choice of a channel to Notify.
type RoomChooser interface {
	// Rooms lists a workspace's. If the vendor stops answering midway, it returns those so far, and whole is false.
	Rooms(ctx context.Context, workspace domain.ChatPlace) (rooms []Room, whole bool, err error)
	Place(workspace domain.ChatPlace, room Room) domain.ChatPlace
}

// Room is a channel of a workspace.
type Room struct {
	ID, Name string
	Private  bool
}

// Bot connects a chat in which somebody opens a link with a one-time code.
type Bot interface {
	Links(ctx context.Context, code domain.Secret) (BotLinks, error)
	// Listen sees to it that events arrive, until the context ends: at botURL if the vendor can post there, or else at handle.
	// Any number of nodes may listen, and an event may arrive more than once. failed is told what is in the way.
	Listen(ctx context.Context, botURL string, handle func(context.Context, BotEvent) error, failed func(error))
	// Authentic reports whether a request to the bot's URL is the vendor's, and Read reads its body.
	Authentic(header http.Header) bool
	Read(body []byte) (BotEvent, error)
	// Answer says a line where an event came from.
	Answer(ctx context.Context, to BotEvent, line string) error
	// PostsFor reports whether a destination uses this bot, and not one of its own.
	PostsFor(destination domain.Destination) bool
	// Check asks the vendor whether the bot is set up rightly. It fills in Found and Fix.
	Check(ctx context.Context, botURL string) domain.Finding
}

// BotLinks open the bot in a chat with one person, or add it to a group.
type BotLinks struct{ Private, Group string }

// BotEvent is something that has happened in a chat. One with no Code, Removed or Moved needs nothing done.
type BotEvent struct {
	// ID is the same only for a repeat.
	ID    string
	Place domain.ChatPlace
	// Code is the one in a link that was opened, by somebody who reads Language.
	Code     domain.Secret
	Language domain.Language
	// Removed is set if the chat has removed or blocked the bot.
	Removed domain.Fault
	// Moved has the chat's new settings, if the vendor has given it another id.
	Moved domain.Settings
}

// Chat is what a destination must have proved to post where the event came from.
func (e BotEvent) Chat() domain.Connection {
	return domain.Connection{Key: e.Place.Proves, Value: e.Place.Settings.Text(e.Place.Proves)}
}

// Follow has a destination that posts in a chat which has moved post at its new address.
func (c Channels) Follow(change *app.Change, to domain.Destination, move BotEvent) {
	if chat := move.Chat(); to.Settings.Text(chat.Key) == chat.Value {
		c.readdress(change, 0, to, move.Moved)
	}
}
