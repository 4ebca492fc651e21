package inbox

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"

	"notify/adapters/channel/slack/card"
)

func (in *Inbox) slackService() service {
	return service{
		more: in.routeSlackAPI,
		kind: Slack, route: "/services/{team}/{bot}/{name}", title: "Slack", css: card.CSS, limit: slackLimit(),
		check:     checkSlack,
		read:      card.Read,
		succeed:   func(w http.ResponseWriter, _ *http.Request, _ int) { _, _ = io.WriteString(w, "ok") },
		fail:      failInPlainText,
		malformed: answer{status: http.StatusBadRequest, code: "invalid_payload"},
		revoked:   answer{status: http.StatusNotFound, code: "no_service"},
	}
}

type slackText struct{ Type, Text string }

type slackRichElement struct {
	Type, Text, URL string
	User            string `json:"user_id"`
	UserGroup       string `json:"usergroup_id"`
	Elements        []slackRichElement
}

// slackChildren lists what each part of a rich_text block may hold.
var slackChildren = map[string][]string{
	"rich_text":              {"rich_text_section", "rich_text_list", "rich_text_quote", "rich_text_preformatted"},
	"rich_text_list":         {"rich_text_section"},
	"rich_text_section":      {"text", "link", "user", "usergroup"},
	"rich_text_quote":        {"text", "link", "user", "usergroup"},
	"rich_text_preformatted": {"text", "link"},
}

func checkSlack(_ *http.Request, body []byte) error {
	var message struct {
		Text   string
		Blocks []json.RawMessage
	}
	if err := json.Unmarshal(body, &message); err != nil {
		return err
	}
	if blank(message.Text) && len(message.Blocks) == 0 {
		return answer{status: http.StatusBadRequest, code: "no_text"}.because("there is neither text nor a block")
	}
	invalid := answer{status: http.StatusBadRequest, code: "invalid_blocks"}
	if len(message.Blocks) > 50 {
		return invalid.because("there are %d blocks", len(message.Blocks))
	}
	size := 0
	for i, block := range message.Blocks {
		if err := checkSlackBlock(block); err != nil {
			return invalid.because("block %d: %v", i, err)
		}
		size += len(block) - 5*bytes.Count(block, []byte(`\u00`)) // each such escape is one character
	}
	if size > 13000 {
		return answer{status: http.StatusBadRequest, code: "msg_blocks_too_long"}.because("the blocks take %d bytes", size)
	}
	return nil
}

func checkSlackBlock(raw json.RawMessage) error {
	var block struct {
		Type             string
		Text             *slackText
		Fields, Elements []slackText
	}
	if err := json.Unmarshal(raw, &block); err != nil {
		return err
	}
	switch block.Type {
	case "divider":
		return nil
	case "header":
		if block.Text == nil || block.Text.Type != "plain_text" {
			return errors.New("a header takes plain_text")
		}
		return checkSlackTexts(150, *block.Text)
	case "section":
		if block.Text != nil {
			return errors.Join(checkSlackTexts(3000, *block.Text), checkSlackTexts(2000, block.Fields...))
		}
		return errors.Join(notEmpty(block.Fields), checkSlackTexts(2000, block.Fields...))
	case "context":
		return errors.Join(notEmpty(block.Elements), checkSlackTexts(3000, block.Elements...))
	case "rich_text":
		var rich slackRichElement
		return errors.Join(json.Unmarshal(raw, &rich), rich.check())
	default:
		return fmt.Errorf("%.40q is not a type of block", block.Type)
	}
}

func checkSlackTexts(limit int, texts ...slackText) error {
	if len(texts) > 10 {
		return fmt.Errorf("it has %d texts", len(texts))
	}
	for _, text := range texts {
		if text.Type != "plain_text" && text.Type != "mrkdwn" || blank(text.Text) || length(text.Text) > limit {
			return fmt.Errorf("a text of type %.40q has %d characters, and may have 1 to %d", text.Type, length(text.Text), limit)
		}
	}
	return nil
}

func (e slackRichElement) check() error {
	switch e.Type {
	case "text":
		return notEmpty([]byte(e.Text))
	case "user", "usergroup":
		return notEmpty([]byte(e.User + e.UserGroup))
	case "link":
		if address, err := url.Parse(e.URL); err != nil || !address.IsAbs() || len(e.URL) > 3000 {
			return errors.New("a link's URL is not valid")
		}
		return nil
	}
	for _, child := range e.Elements {
		if !slices.Contains(slackChildren[e.Type], child.Type) {
			return fmt.Errorf("%s cannot hold %.40q", e.Type, child.Type)
		}
		if err := child.check(); err != nil {
			return err
		}
	}
	return notEmpty(e.Elements)
}

func notEmpty[T any](parts []T) error {
	if len(parts) == 0 {
		return errors.New("a part of it is empty")
	}
	return nil
}
