package inbox

// SlackAPIURL returns a value for NOTIFY_SLACK_API_URL.
func (in *Inbox) SlackAPIURL() string { return in.webURL + "/slack/api" }

// DiscordAPIURL returns a value for NOTIFY_DISCORD_API_URL.
func (in *Inbox) DiscordAPIURL() string { return in.webURL + "/api" }

// TelegramAPIURL returns a value for NOTIFY_TELEGRAM_API_URL.
func (in *Inbox) TelegramAPIURL() string { return in.webURL + "/telegram" }
