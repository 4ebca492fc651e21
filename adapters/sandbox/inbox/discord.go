package inbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"notify/adapters/channel/discord/card"
)

func discordWebhooks() service {
	return service{
		kind: Discord, route: "/api/v10/webhooks/{id}/{name}", title: "Discord", css: card.CSS, limit: discordLimit(),
		check: checkDiscord,
		read:  card.Read,
		fail: func(w http.ResponseWriter, answer answer) {
			code, _ := strconv.Atoi(answer.code) // Discord sends 0 where it has no code
			problem := map[string]any{"message": http.StatusText(answer.status), "code": code}
			if answer.wait > 0 || answer.status == http.StatusTooManyRequests {
				problem["retry_after"], problem["global"] = answer.wait, false
			}
			writeJSON(w, answer.status, problem)
		},
		malformed: answer{status: http.StatusBadRequest, code: "50109"},
		revoked:   answer{status: http.StatusNotFound, code: "10015"},
	}
}

func discordWebhookID(name string) string { return fmt.Sprint(crc32.ChecksumIEEE([]byte(name))) }

func writeJSON(w http.ResponseWriter, status int, body map[string]any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

type discordEmbed struct {
	Title, Description, URL string
	Color                   int
	Fields                  []struct{ Name, Value string }
	Footer                  struct{ Text string }
	Author                  struct{ Name string }
}

func checkDiscord(request *http.Request, body []byte) error {
	if !strings.HasPrefix(request.UserAgent(), "DiscordBot (") {
		return answer{status: http.StatusForbidden, code: "40333"}.because("the User-Agent is not DiscordBot's")
	}
	var message struct {
		Content    string
		Embeds     []discordEmbed
		ThreadName *string                                `json:"thread_name"`
		Mentions   struct{ Parse, Users, Roles []string } `json:"allowed_mentions"`
	}
	if err := json.Unmarshal(body, &message); err != nil {
		return err
	}
	if blank(message.Content) && len(message.Embeds) == 0 {
		return answer{status: http.StatusBadRequest, code: "50006"}.because("the message is empty")
	}
	invalid := answer{status: http.StatusBadRequest, code: "50035"}
	if length(message.Content) > 2000 || len(message.Embeds) > 10 {
		return invalid.because("it has %d characters of content and %d embeds", length(message.Content), len(message.Embeds))
	}
	if name := message.ThreadName; name != nil && (blank(*name) || length(*name) > 100) {
		return invalid.because("the thread's name has %d characters", length(*name))
	}
	for kind, ids := range map[string][]string{"users": message.Mentions.Users, "roles": message.Mentions.Roles} {
		notNumber := func(id string) bool { _, err := strconv.ParseUint(id, 10, 64); return err != nil }
		if len(ids) > 100 || slices.ContainsFunc(ids, notNumber) || len(ids) > 0 && slices.Contains(message.Mentions.Parse, kind) {
			return invalid.because("allowed_mentions.%s is not valid", kind)
		}
	}
	var all string
	for i, embed := range message.Embeds {
		text, err := embed.check()
		if err != nil {
			return invalid.because("embed %d: %v", i, err)
		}
		all += text
	}
	if length(all) > 6000 || len(all) > 10000 {
		return invalid.because("the embeds have %d characters in %d bytes", length(all), len(all))
	}
	return nil
}

// check returns the text that counts towards the limit on all embeds.
func (e discordEmbed) check() (counted string, err error) {
	within := func(part, text string, minimum, maximum int) {
		text = strings.TrimSpace(text)
		counted += text
		if size := length(text); size < minimum || size > maximum {
			err = errors.Join(err, fmt.Errorf("the %s has %d characters, and may have %d to %d", part, size, minimum, maximum))
		}
	}
	within("title", e.Title, 0, 256)
	within("description", e.Description, 0, 4096)
	within("footer", e.Footer.Text, 0, 2048)
	within("author", e.Author.Name, 0, 256)
	for _, field := range e.Fields {
		within("field's name", field.Name, 1, 256)
		within("field's value", field.Value, 1, 1024)
	}
	address, addressErr := url.Parse(e.URL)
	wellFormed := addressErr == nil && strings.HasPrefix(address.Scheme, "http") && strings.Contains(address.Hostname(), ".")
	switch {
	case counted == "":
		return "", errors.New("it is empty")
	case len(e.Fields) > 25:
		return "", fmt.Errorf("it has %d fields", len(e.Fields))
	case e.Color < 0 || e.Color > 0xFFFFFF:
		return "", errors.New("its colour is out of range")
	case e.URL != "" && (!wellFormed || len(e.URL) > 2048):
		return "", errors.New("its URL is not well formed")
	}
	return counted, err
}
