package telegram

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"net/netip"
	"net/url"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"notify/app/deliver"
)

const (
	pollWait = 25 * time.Second
	// Setting the webhook again undoes whatever has removed it, such as a trial run elsewhere with the same token.
	webhookRenewal = time.Hour
	firstBackoff   = time.Second
	maxBackoff     = 30 * time.Second
)

// takesWebhook reports whether Telegram would post to the address.
func takesWebhook(botURL string) bool {
	address, err := url.Parse(botURL)
	if err != nil || address.Scheme != "https" || address.Hostname() == "localhost" {
		return false
	}
	ip, _ := netip.ParseAddr(address.Hostname()) // a name gives the zero address, which is neither
	return !ip.IsLoopback() && !ip.IsPrivate() && slices.Contains([]string{"", "443", "80", "88", "8443"}, address.Port())
}

// Listen implements deliver.Bot. It polls if Telegram cannot post to botURL, and for as long as it refuses to.
func (b *Bot) Listen(ctx context.Context, botURL string, handle func(context.Context, deliver.BotEvent) error, failed func(error)) {
	l := listener{bot: b, handle: handle, failed: failed}
	if takesWebhook(botURL) {
		l.webhook = botURL
	}
	// This holds the pace if polls are answered without the wait that they ask for.
	rounds, backoff := rate.NewLimiter(4, 10), firstBackoff
	for rounds.Wait(ctx) == nil {
		rest, err := l.round(ctx)
		if err == nil {
			backoff = firstBackoff
		} else {
			l.report(ctx, err)
			rest, backoff = backoff+rand.N(backoff), min(2*backoff, maxBackoff)
		}
		select {
		case <-ctx.Done():
		case <-time.After(rest):
		}
	}
}

type listener struct {
	bot *Bot
	// webhook is empty if there can be none.
	webhook string
	handle  func(context.Context, deliver.BotEvent) error
	failed  func(error)
	// offset is the first update that is yet to be handled. Asking from it makes Telegram forget those before.
	offset int64
	// retried is the update that has failed once.
	retried int64
}

// report leaves conflicts out. Telegram ends a node's poll when another's begins, and either one gets the updates.
func (l *listener) report(ctx context.Context, err error) {
	if ctx.Err() == nil && !errors.Is(err, errConflict) {
		l.failed(err)
	}
}

func (l *listener) round(ctx context.Context) (rest time.Duration, err error) {
	if l.webhook != "" {
		request := map[string]any{"url": l.webhook, "secret_token": l.bot.webhookSecret(), "allowed_updates": updateKinds}
		if err = l.bot.call(ctx, "setWebhook", request, nil, 0); err == nil {
			return webhookRenewal, nil
		}
		l.report(ctx, err)
	}
	if err = l.poll(ctx); errors.Is(err, errConflict) && l.webhook == "" {
		// A webhook from when the public URL was another would keep every poll from working.
		if err := l.bot.call(ctx, "deleteWebhook", struct{}{}, nil, 0); err != nil {
			return 0, err
		}
	}
	return 0, err
}

func (l *listener) poll(ctx context.Context) error {
	var bodies []json.RawMessage
	request := map[string]any{"offset": l.offset, "timeout": int(pollWait.Seconds()), "allowed_updates": updateKinds}
	if err := l.bot.call(ctx, "getUpdates", request, &bodies, pollWait); err != nil {
		return err
	}
	if len(bodies) == 0 {
		l.offset = 0 // after a quiet week Telegram numbers anew, maybe from lower down
	}
	for _, body := range bodies {
		next, err := readUpdate(body)
		if err != nil {
			l.report(ctx, err)
			continue
		}
		// An update gets a second try and no more, or one shop's trouble would hold up everybody's links.
		if err := l.handle(ctx, next.event()); err != nil && l.retried != *next.ID {
			l.retried = *next.ID
			return err
		}
		l.offset = *next.ID + 1
	}
	return nil
}
