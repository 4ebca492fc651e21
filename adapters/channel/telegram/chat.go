package telegram

import (
	"cmp"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"net/url"
	"strconv"
	"strings"

	"notify/adapters/outbound"
	"notify/domain"
	"notify/domain/lazyregexp"
)

var (
	tokenForm = lazyregexp.New(`^\d{1,20}:[\w-]{1,200}$`)
	chatForm  = lazyregexp.New(`^(-?[1-9]\d{0,17}|@[A-Za-z]\w{3,31})$`)
	topicForm = lazyregexp.New(`^([1-9]\d{0,8})?$`)
)

// generalTopic is the one that a message goes to by naming none. Naming it fails.
const generalTopic = 1

// Check implements deliver.Channel.
func (c *Channel) Check(destination domain.Destination) (problems domain.Problems) {
	token, id := destination.Settings.Secret(TokenKey), destination.Settings.Text(ChatKey)
	_, connected := destination.Connection(ChatKey)
	if token != "" && !tokenForm.MatchString(token.Reveal()) {
		problems.Add(TokenKey, "telegram.token_form")
	}
	switch {
	case id == "": // the description requires it
	case !chatForm.MatchString(id):
		problems.Add(ChatKey, "telegram.chat_form")
	case token != "", connected:
	case c.config.Token == "":
		problems.Add(TokenKey, "telegram.token_missing")
	default:
		problems.Add(ChatKey, "telegram.not_connected")
	}
	if !topicForm.MatchString(destination.Settings.Text(TopicKey)) {
		problems.Add(TopicKey, "telegram.topic_form")
	}
	return problems
}

// chat is where a destination's messages go, and through which bot.
type chat struct {
	id    chatID
	topic int
	token domain.Secret
	// shared says that the bot is the operator's, and barred why the shop may not post here through it.
	shared bool
	barred domain.Fault
}

func (c *Channel) chatOf(destination domain.Destination) chat {
	own := destination.Settings.Secret(TokenKey)
	to := chat{id: chatID(destination.Settings.Text(ChatKey)), token: cmp.Or(own, c.config.Token), shared: own == ""}
	if topic, err := strconv.Atoi(destination.Settings.Text(TopicKey)); err == nil && topic != generalTopic {
		to.topic = topic
	}
	switch connection, connected := destination.Connection(ChatKey); {
	case !to.shared:
	case to.token == "":
		to.barred = faultNoBot
	case !connected, connection.Ended:
		to.barred = FaultNotConnected
	}
	return to
}

// private reports whether the chat is with one person. Groups and channels have negative ids.
func (c chat) private() bool {
	return !strings.HasPrefix(string(c.id), "-") && !strings.HasPrefix(string(c.id), "@")
}

// reference names a message. Each chat counts its messages from 1, so the reference marks the bot and the chat,
// or after a move another message would be edited. The mark is a checksum, since a private chat's id is a person's.
func (c chat) reference(message int64) string { return fmt.Sprintf("%d@%s", message, c.mark()) }

// message returns the id in a reference, if the message is this bot's and in this chat.
func (c chat) message(reference string) (id int64, here bool) {
	number, mark, _ := strings.Cut(reference, "@")
	id, err := strconv.ParseInt(number, 10, 64)
	return id, err == nil && mark == c.mark()
}

func (c chat) mark() string {
	return fmt.Sprintf("%06x", crc32.ChecksumIEEE([]byte(c.room()))&0xFFFFFF)
}

// room names the bot by its id, which begins each of its tokens. A bot can edit only its own messages.
func (c chat) room() string {
	bot, _, _ := strings.Cut(c.token.Reveal(), ":")
	return fmt.Sprintf("%s %s %d", bot, c.id, c.topic)
}

// chatID is a number or an @name.
type chatID string

// MarshalJSON implements json.Marshaler.
func (id chatID) MarshalJSON() ([]byte, error) {
	if number, err := strconv.ParseInt(string(id), 10, 64); err == nil {
		return json.Marshal(number)
	}
	return json.Marshal(string(id))
}

// target is a method's address, which holds the token.
func (c Config) target(token domain.Secret, method string) (outbound.Target, error) {
	address, err := url.Parse(c.APIURL + "/bot" + url.PathEscape(token.Reveal()) + "/" + method)
	if err != nil {
		return outbound.Target{}, domain.Because("url.malformed") // err would quote the token
	}
	return outbound.Target{URL: address}, nil
}

type sendMessage struct {
	ChatID chatID `json:"chat_id"`
	Topic  int    `json:"message_thread_id,omitempty"`
	formatted
	Reply *replyParameters `json:"reply_parameters,omitempty"`
}

type replyParameters struct {
	MessageID int64 `json:"message_id"`
}

type editMessageText struct {
	ChatID    chatID `json:"chat_id"`
	MessageID int64  `json:"message_id"`
	formatted
}
