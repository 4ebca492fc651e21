package inbox

import (
	"fmt"
	"hash/crc32"
	"sync"
)

// room is a Slack channel that the app may know of.
type room struct {
	name                         string
	private, archived, uninvited bool
}

// chatState is what people have done at Slack and Discord.
type chatState struct {
	mu sync.Mutex
	// rooms are by their ids.
	rooms   map[string]room
	revoked map[string]bool
	forums  map[string]bool
	// locked and archived hold threads, by the number of their first message.
	locked, archived map[int]bool
	// grants are the approvals that have not been traded yet, by their codes.
	grants map[string]grant
}

func newChatState() *chatState {
	state := &chatState{
		rooms: map[string]room{}, revoked: map[string]bool{}, forums: map[string]bool{},
		locked: map[int]bool{}, archived: map[int]bool{}, grants: map[string]grant{},
	}
	for _, name := range []string{"general", "orders", "sales"} {
		state.alterRoom(name, func(*room) {})
	}
	return state
}

func (s *chatState) with(use func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	use()
}

// alterRoom creates the channel if there is none.
func (s *chatState) alterRoom(name string, alter func(*room)) {
	s.with(func() {
		r := s.rooms[roomID(name)]
		r.name = name
		alter(&r)
		s.rooms[roomID(name)] = r
	})
}

func roomID(name string) string { return fmt.Sprintf("C%08X", crc32.ChecksumIEEE([]byte(name))) }

// SlackToken returns a bot's token. The stand-in takes any that is spelt so, until it is revoked.
func (*Inbox) SlackToken(name string) string { return slackTokenPrefix + name }

// RevokeToken removes the Slack app that has the token. Approving it again gives another.
func (in *Inbox) RevokeToken(token string) { in.chats.with(func() { in.chats.revoked[token] = true }) }

// SlackChannel returns the id of the named Slack channel, and creates it if need be. There are general, orders and sales at first.
func (in *Inbox) SlackChannel(name string) string {
	in.chats.alterRoom(name, func(*room) {})
	return roomID(name)
}

// ArchiveChannel archives a Slack channel, or restores it.
func (in *Inbox) ArchiveChannel(name string, archived bool) {
	in.chats.alterRoom(name, func(r *room) { r.archived = archived })
}

// RequireInvitation makes a Slack channel private, and takes the app out of it.
func (in *Inbox) RequireInvitation(name string) {
	in.chats.alterRoom(name, func(r *room) { r.private, r.uninvited = true, true })
}

// Invite lets the app into a private Slack channel.
func (in *Inbox) Invite(name string) { in.chats.alterRoom(name, func(r *room) { r.uninvited = false }) }

// DiscordForumURL returns the URL of a Discord webhook, and makes its channel a forum.
func (in *Inbox) DiscordForumURL(name string) string {
	in.chats.with(func() { in.chats.forums[name] = true })
	return in.DiscordURL(name)
}

// LockThread closes to replies the thread that the numbered message began, in Slack or in a Discord forum.
func (in *Inbox) LockThread(number int) { in.chats.with(func() { in.chats.locked[number] = true }) }

// ArchiveThread archives the post of a Discord forum that the numbered message began. A new message reopens it.
func (in *Inbox) ArchiveThread(number int) {
	in.chats.with(func() { in.chats.archived[number] = true })
}

// messageIn returns the numbered message as it now reads, if the named webhook or channel still has it.
func (in *Inbox) messageIn(kind Kind, name string, number int) (Received, bool) {
	if message, found := in.Current(number); found && message.Kind == kind && message.Name == name {
		return message, true
	}
	return Received{}, false
}
