package cli

import (
	"errors"
	"net/netip"
	"strings"

	"notify/domain"
	"notify/domain/lazyregexp"
)

// chatFlags are the operator's own apps at the chat services, which all shops share.
type chatFlags struct {
	SlackClientID       string `env:"NOTIFY_SLACK_CLIENT_ID" placeholder:"ID" help:"Your Slack app's client id. With its secret it turns on \"Add to Slack\"."`
	SlackClientSecret   string `env:"NOTIFY_SLACK_CLIENT_SECRET" placeholder:"SECRET" help:"Your Slack app's client secret."`
	DiscordClientID     string `env:"NOTIFY_DISCORD_CLIENT_ID" placeholder:"ID" help:"Your Discord application's client id. With its secret it turns on \"Add to Discord\"."`
	DiscordClientSecret string `env:"NOTIFY_DISCORD_CLIENT_SECRET" placeholder:"SECRET" help:"Your Discord application's client secret."`
	TelegramToken       string `env:"NOTIFY_TELEGRAM_TOKEN" placeholder:"TOKEN" help:"The token of your Telegram bot, which shops share."`

	SlackAPIURL    string `name:"slack-api-url" env:"NOTIFY_SLACK_API_URL" placeholder:"URL" help:"Default: https://slack.com/api."`
	DiscordAPIURL  string `name:"discord-api-url" env:"NOTIFY_DISCORD_API_URL" placeholder:"URL" help:"Default: https://discord.com/api."`
	TelegramAPIURL string `name:"telegram-api-url" env:"NOTIFY_TELEGRAM_API_URL" placeholder:"URL" help:"Default: https://api.telegram.org."`
}

func (f chatFlags) parseChats(s *Settings, problems *domain.Problems) {
	s.SlackClientID, s.SlackClientSecret = clientPair(problems, "NOTIFY_SLACK_CLIENT", f.SlackClientID, f.SlackClientSecret)
	s.DiscordClientID, s.DiscordClientSecret = clientPair(problems, "NOTIFY_DISCORD_CLIENT", f.DiscordClientID, f.DiscordClientSecret)
	setting(problems, "NOTIFY_TELEGRAM_TOKEN", f.TelegramToken, &s.TelegramToken, parseBotToken)
	setting(problems, "NOTIFY_SLACK_API_URL", f.SlackAPIURL, &s.SlackAPIURL, parseAPIURL)
	setting(problems, "NOTIFY_DISCORD_API_URL", f.DiscordAPIURL, &s.DiscordAPIURL, parseAPIURL)
	setting(problems, "NOTIFY_TELEGRAM_API_URL", f.TelegramAPIURL, &s.TelegramAPIURL, parseAPIURL)
}

func clientPair(problems *domain.Problems, prefix, id, secret string) (string, domain.Secret) {
	requireBoth(problems, prefix+"_ID", id, prefix+"_SECRET", secret)
	return strings.TrimSpace(id), domain.Secret(strings.TrimSpace(secret))
}

// requireBoth refuses one of two settings that work only together, and names the one that is missing.
func requireBoth(problems *domain.Problems, first, firstValue, second, secondValue string) {
	switch hasFirst, hasSecond := strings.TrimSpace(firstValue) != "", strings.TrimSpace(secondValue) != ""; {
	case hasFirst && !hasSecond:
		problems.AddError(second, errors.New("set it too, or unset "+first))
	case hasSecond && !hasFirst:
		problems.AddError(first, errors.New("set it too, or unset "+second))
	}
}

var botToken = lazyregexp.New(`^\d+:[\w-]+$`)

func parseBotToken(text string) (domain.Secret, error) {
	if !botToken.MatchString(text) {
		return "", errors.New("copy the whole token from @BotFather; it looks like 123456:ABC-def")
	}
	return domain.Secret(text), nil
}

// parseAPIURL returns an address that tokens may be sent to, and that a path can follow.
func parseAPIURL(text string) (string, error) {
	api, ok := parseWebURL(strings.TrimRight(text, "/"))
	if !ok || api.RawQuery != "" || api.Fragment != "" {
		return "", errors.New("write it like https://api.example.com, without a login or a query")
	}
	address, _ := netip.ParseAddr(api.Hostname()) // a name gives the zero address, which is not loopback
	if api.Scheme != "https" && !address.IsLoopback() && !strings.EqualFold(api.Hostname(), "localhost") {
		return "", errors.New("it must start with https://, or with http:// on loopback")
	}
	return api.String(), nil
}
