package telegram

import (
	"cmp"
	"encoding/json"
	"errors"
	"regexp"
	"strconv"

	"notify/domain"
)

// Update is what Telegram has told the operator's bot. One with no Code that is not Removed needs nothing done.
type Update struct {
	ID int64
	// Chat is the value for a destination's ChatKey. Title is the group's or the person's name, and may be anything.
	Chat, Title string
	// Topic is set if the message was written in a group's topic.
	Topic int
	// Code is the one in the StartLink that was opened.
	Code string
	// Removed says that the chat has removed or blocked the bot.
	Removed bool
}

// Settings are those of a destination that posts where the update came from.
func (u Update) Settings() domain.Settings {
	settings := domain.Settings{ChatKey: {Text: domain.Secret(u.Chat)}}
	if u.Topic != 0 {
		settings[TopicKey] = domain.Value{Text: domain.Secret(strconv.Itoa(u.Topic))}
	}
	return settings
}

var startCommand = regexp.MustCompile(`^/start(?:@\w+)?\s+([\w-]{1,64})\s*$`)

type updateChat struct {
	ID        int64
	Title     string
	FirstName string `json:"first_name"`
}

// ReadUpdate reads the body of a request to the bot's webhook.
func ReadUpdate(body []byte) (Update, error) {
	var wire struct {
		ID      *int64 `json:"update_id"`
		Message struct {
			Chat    updateChat
			Text    string
			Thread  int  `json:"message_thread_id"`
			InTopic bool `json:"is_topic_message"`
		}
		Member struct {
			Chat updateChat
			New  struct{ Status string } `json:"new_chat_member"`
		} `json:"my_chat_member"`
	}
	_ = json.Unmarshal(body, &wire) // a field of an unexpected type leaves the others read
	if wire.ID == nil {
		return Update{}, errors.New("it is not a Telegram update")
	}
	from := cmp.Or(wire.Message.Chat, wire.Member.Chat)
	if from.ID == 0 {
		return Update{ID: *wire.ID}, nil
	}
	update := Update{ID: *wire.ID, Chat: strconv.FormatInt(from.ID, 10), Title: cmp.Or(from.Title, from.FirstName)}
	update.Removed = wire.Member.New.Status == "left" || wire.Member.New.Status == "kicked"
	if match := startCommand.FindStringSubmatch(wire.Message.Text); match != nil {
		update.Code = match[1]
	}
	if wire.Message.InTopic {
		update.Topic = wire.Message.Thread
	}
	return update, nil
}
