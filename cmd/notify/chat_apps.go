package main

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"notify/adapters/channel/discord"
	"notify/adapters/channel/slack"
	"notify/adapters/channel/telegram"
	"notify/adapters/sandbox/inbox"
	"notify/app/deliver"
	"notify/app/shops"
	"notify/domain"
	"notify/ports/cli"
)

// chatApps are those that the operator has set up.
func chatApps(settings cli.Settings, slackApp *slack.Channel, discordApp *discord.Channel, bots *telegram.Channel) deliver.ChatApps {
	apps := deliver.ChatApps{Installers: map[string]deliver.Installer{}, Bots: map[string]deliver.Bot{}}
	if settings.SlackClientID != "" {
		apps.Installers[slack.Type] = slackApp.Installer(settings.SlackClientID, settings.SlackClientSecret)
	}
	if settings.DiscordClientID != "" {
		apps.Installers[discord.Type] = discordApp.Installer(settings.DiscordClientID, settings.DiscordClientSecret)
	}
	if settings.TelegramToken != "" {
		apps.Bots[telegram.Type] = bots.Bot(settings.TelegramLinkURL)
	}
	return apps
}

// withSandboxApps turns every chat app on, with the inbox in its vendor's place.
func withSandboxApps(settings cli.Settings, box *inbox.Inbox) cli.Settings {
	settings.SlackClientID, settings.SlackClientSecret = inbox.ClientID, inbox.ClientSecret
	settings.DiscordClientID, settings.DiscordClientSecret = inbox.ClientID, inbox.ClientSecret
	settings.TelegramToken = domain.Secret(box.TelegramToken("operator"))
	settings.TelegramLinkURL = box.TelegramLinkURL(settings.TelegramToken.Reveal())
	return settings
}

func listenToBots(chats shops.ChatConnector, log *slog.Logger) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	for name, bot := range chats.Apps.Bots {
		handle := func(ctx context.Context, event deliver.BotEvent) error { return chats.HandleEvent(ctx, name, event) }
		failures := rate.Sometimes{Interval: 10 * time.Minute}
		running.Go(func() {
			bot.Listen(ctx, deliver.BotURL(chats.PublicURL, name), handle, func(err error) {
				failures.Do(func() { log.Warn("cannot get a bot's events", "type", name, "error", err) })
			})
		})
	}
	return func() {
		cancel()
		running.Wait()
	}
}
