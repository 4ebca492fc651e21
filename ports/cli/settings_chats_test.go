package cli

import (
	"io"
	"strings"
	"testing"
)

func TestChatSettingsAreChecked(t *testing.T) {
	for want, flags := range map[string]chatFlags{
		"NOTIFY_SLACK_CLIENT_SECRET: set it too": {SlackClientID: "1.2"},
		"NOTIFY_DISCORD_CLIENT_ID: set it too":   {DiscordClientSecret: "CANARY", DiscordClientID: " "},
		"NOTIFY_TELEGRAM_TOKEN: copy the whole":  {TelegramToken: "CANARY"},
		"NOTIFY_SLACK_API_URL: it must start":    {SlackAPIURL: "http://slack.example/api"},
		"NOTIFY_TELEGRAM_API_URL: write it like": {TelegramAPIURL: "https://me:CANARY@bots.example"},
	} {
		_, err := settingFlags{chatFlags: flags}.parse(io.Discard)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "CANARY") {
			t.Errorf("error = %v, want %q", err, want)
		}
	}
	s, err := settingFlags{chatFlags: chatFlags{
		SlackClientID: "1.2", SlackClientSecret: " s ", TelegramToken: "12:a-B_c", DiscordAPIURL: "http://127.0.0.1:9/api/",
	}}.parse(io.Discard)
	if err != nil || s.SlackClientSecret != "s" || s.TelegramToken != "12:a-B_c" || s.DiscordAPIURL != "http://127.0.0.1:9/api" {
		t.Errorf("settings = %+v, error = %v", s, err)
	}
}
