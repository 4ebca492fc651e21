package domain

import (
	"strings"
	"unicode"
)

// Grant is a change that waits for something from outside: a source's credentials, or else a chat.
type Grant struct {
	Source Source `json:"source,omitzero"`
	// Revision is the one that the source must still have.
	Revision string     `json:"revision,omitempty"`
	Chat     *ChatGrant `json:"chat,omitempty"`
	// By asked for it, and their Session must still be good.
	By      Actor  `json:"by"`
	Session string `json:"session,omitempty"`
}

// Actor is who asked, in the session in which they did.
func (g Grant) Actor() Actor {
	g.By.Credential = g.Session
	return g.By
}

// ChatStage is how far the connecting of a chat has come. It only ever goes forward.
type ChatStage string

// The stages.
const (
	// ChatAsked waits for the owner to approve at the vendor's, or to open the bot's link. Only now is the token good.
	ChatAsked ChatStage = "asked"
	// ChatAnswered waits for the vendor to trade the code that the owner has brought back.
	ChatAnswered ChatStage = "answered"
	// ChatChoosing waits for the owner to pick a room.
	ChatChoosing ChatStage = "choosing"
	// ChatTesting has saved the destination, and waits for its test message.
	ChatTesting ChatStage = "testing"
	ChatDone    ChatStage = "done"
	ChatFailed  ChatStage = "failed"
)

// ChatGrant is a destination that is being connected.
type ChatGrant struct {
	Type string `json:"type"`
	// Destination is the one to reconnect, if any, and from ChatTesting on the one that was saved.
	Destination string `json:"destination,omitempty"`
	// Rules are to send to it too.
	Rules []string  `json:"rules,omitempty"`
	Stage ChatStage `json:"stage"`
	// Code is the token, kept only for a bot's links, which a page has to show again.
	Code Secret `json:"code,omitempty"`
	// Workspace is what the vendor has handed out, kept only while ChatChoosing.
	Workspace ChatPlace `json:"workspace,omitzero"`
	// Failure is why it is ChatFailed.
	Failure Reason `json:"failure,omitzero"`
	// Test is how the test message went. It is nil if none could be sent.
	Test *Outcome `json:"test,omitempty"`
}

// ChatPlace is somewhere that a chat service lets a shop post.
type ChatPlace struct {
	// Name comes from the vendor, and may be anything.
	Name string `json:"name"`
	// Settings say where it is. In JSON they are keys beside name.
	Settings Settings `json:"-"`
	// Room is the vendor's id for it, if the settings do not tell: each approval may give another address for the same room.
	Room string `json:"room,omitempty"`
	// Proves names the setting that has thereby been shown to be the shop's own, if the channel asks for a Connection.
	Proves string `json:"proves,omitempty"`
}

// MarshalJSON implements json.Marshaler.
func (p ChatPlace) MarshalJSON() ([]byte, error) { return p.Settings.MarshalBeside(chatPlaceFields(p)) }

// UnmarshalJSON implements json.Unmarshaler.
func (p *ChatPlace) UnmarshalJSON(data []byte) error {
	return p.Settings.UnmarshalBeside(data, (*chatPlaceFields)(p))
}

// chatPlaceFields is ChatPlace without its JSON methods.
type chatPlaceFields ChatPlace

// PartName is the place's name, made fit for a destination.
func (p ChatPlace) PartName() string {
	words := strings.FieldsFunc(p.Name, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) })
	letters := []rune(strings.Join(words, " "))
	return strings.TrimSpace(string(letters[:min(len(letters), MaxPartName)]))
}

// MoveTo has the destination post in the place. All that said where it posted before goes, and its other settings stay.
func (d *Destination) MoveTo(place ChatPlace, described Description) {
	for _, setting := range described.Settings {
		if setting.Identity {
			d.Settings = d.Settings.With(setting.Key, place.Settings[setting.Key])
		}
	}
	d.State.Room = place.Room
	if place.Proves != "" {
		d.Connect(place.Proves)
	}
}

// EndConnection ends the connection to a place, also one that the destination has since left. It reports whether there was one.
func (d *Destination) EndConnection(to Connection) bool {
	connection, found := findConnection(d.State.Connections, to.Key, to.Value)
	if !found || connection.Ended {
		return false
	}
	connection.Ended = true
	d.keep(connection)
	return true
}
