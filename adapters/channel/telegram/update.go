package telegram

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strconv"

	"notify/app/deliver"
	"notify/domain"
	"notify/domain/lazyregexp"
)

// updateKinds are all that the bot asks for. In a group, Telegram's privacy mode limits messages to commands and replies to the bot.
var updateKinds = []string{"message", "my_chat_member"}

var startCommand = lazyregexp.New(`^/start(?:@\w+)?\s+([\w-]{1,64})\s*$`)

type update struct {
	ID      *int64 `json:"update_id"`
	Message struct {
		Chat updateChat
		From struct {
			Language string `json:"language_code"`
		}
		Text    string
		Thread  int  `json:"message_thread_id"`
		InTopic bool `json:"is_topic_message"`
		// MigrateTo is the id that a group gets as a supergroup.
		MigrateTo int64 `json:"migrate_to_chat_id"`
	}
	Member struct {
		Chat updateChat
		New  struct{ Status string } `json:"new_chat_member"`
	} `json:"my_chat_member"`
}

type updateChat struct {
	ID        int64
	Title     string
	FirstName string `json:"first_name"`
}

// Read implements deliver.Bot.
func (*Bot) Read(body []byte) (deliver.BotEvent, error) {
	read, err := readUpdate(body)
	if err != nil {
		return deliver.BotEvent{}, err
	}
	return read.event(), nil
}

func readUpdate(body []byte) (read update, err error) {
	_ = json.Unmarshal(body, &read) // a field of an unexpected type leaves the others read
	if read.ID == nil {
		err = errors.New("it is not a Telegram update")
	}
	return read, err
}

func (u update) event() deliver.BotEvent {
	event, from := deliver.BotEvent{ID: strconv.FormatInt(*u.ID, 10)}, cmp.Or(u.Message.Chat, u.Member.Chat)
	if from.ID == 0 {
		return event
	}
	event.Place = domain.ChatPlace{
		Name: "Telegram " + cmp.Or(from.Title, from.FirstName), Proves: ChatKey,
		Settings: domain.Settings{ChatKey: {Text: domain.Secret(strconv.FormatInt(from.ID, 10))}},
	}
	if u.Message.InTopic && u.Message.Thread > generalTopic {
		event.Place.Settings[TopicKey] = domain.Value{Text: domain.Secret(strconv.Itoa(u.Message.Thread))}
	}
	if status := u.Member.New.Status; status == "left" || status == "kicked" {
		event.Removed = FaultRemoved
	}
	if u.Message.MigrateTo != 0 {
		event.Moved = domain.Settings{ChatKey: {Text: domain.Secret(strconv.FormatInt(u.Message.MigrateTo, 10))}}
	}
	if match := startCommand.FindStringSubmatch(u.Message.Text); match != nil {
		event.Code = domain.Secret(match[1])
	}
	if language := domain.Language(u.Message.From.Language); slices.Contains(domain.Languages(), language) {
		event.Language = language
	}
	return event
}
