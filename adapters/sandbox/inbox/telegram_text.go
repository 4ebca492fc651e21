package inbox

import (
	"encoding/json"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"notify/domain/lazyregexp"
)

type telegramText struct {
	Text      string
	ParseMode string `json:"parse_mode"`
	Entities  []telegramEntity
}

type telegramEntity struct {
	Type, URL      string
	Offset, Length int
}

func (e telegramEntity) overlaps(other telegramEntity) bool {
	return e.Offset < other.Offset+other.Length && other.Offset < e.Offset+e.Length
}

func (e telegramEntity) isCode() bool { return e.Type == "code" || e.Type == "pre" }

func readTelegramText(body []byte) (text telegramText) {
	_ = json.Unmarshal(body, &text) // the text is then empty
	return text
}

func sameTelegramText(a, b []byte) bool {
	return reflect.DeepEqual(readTelegramText(a), readTelegramText(b))
}

// checkTelegramText also refuses what Telegram would take and then show otherwise than it was sent.
func checkTelegramText(_ *http.Request, body []byte) error {
	message := readTelegramText(body)
	size, unparsable := length(message.Text), badRequest("can't parse entities")
	switch {
	case blank(message.Text):
		return badRequest("message text is empty").because("the text is empty")
	case size > 4096:
		return badRequest("message is too long").because("the text has %d characters", size)
	case message.ParseMode != "":
		return unparsable.because("the sandbox reads no parse_mode")
	case len(message.Entities) > 100:
		return unparsable.because("of %d entities, all past 100 would be dropped", len(message.Entities))
	}
	bytes := 0
	for i, entity := range message.Entities {
		bytes += 20 + len(entity.URL)
		address, err := url.Parse(entity.URL)
		withCode := func(other telegramEntity) bool {
			return other.overlaps(entity) && (other.isCode() || entity.isCode()) && other.Type != "blockquote" && entity.Type != "blockquote"
		}
		switch {
		case entity.Offset < 0 || entity.Length < 1 || entity.Offset+entity.Length > size:
			return unparsable.because("entity %d lies outside the text", i)
		case slices.ContainsFunc(message.Entities[:i], withCode):
			return unparsable.because("entity %d shares text with code", i)
		case entity.Type == "text_link" && (err != nil || !strings.HasPrefix(address.Scheme, "http") || !strings.Contains(address.Hostname(), ".")):
			return badRequest("entity URL is invalid: Wrong HTTP URL").because("entity %d has no public URL", i)
		case bytes > 9500:
			return badRequest("ENTITIES_TOO_LONG").because("the entities are too long")
		}
	}
	return nil
}

var telegramMention = lazyregexp.New(`\B@\w{2,32}\b`)

// telegramPings lists the @names that Telegram would find: those outside code and links.
func telegramPings(body []byte) (pinged []string) {
	message := readTelegramText(body)
	for _, at := range telegramMention.FindAllStringIndex(message.Text, -1) {
		name := telegramEntity{Offset: length(message.Text[:at[0]]), Length: at[1] - at[0]}
		if !slices.ContainsFunc(message.Entities, func(e telegramEntity) bool { return (e.isCode() || e.URL != "") && e.overlaps(name) }) {
			pinged = append(pinged, message.Text[at[0]:at[1]])
		}
	}
	return pinged
}
