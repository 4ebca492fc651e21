package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/netip"
	"os"
	"slices"
	"strings"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/shoptetsim"
	"notify/domain"
	"notify/ports/cli"
)

const (
	demoWait  = 30 * time.Second
	demoShop  = "kavarna"
	demoZone  = "Europe/Prague"
	anyPort   = "127.0.0.1:0"
	demoOwner = "owner@example.com"
)

var demoOperator = domain.Actor{Via: domain.ViaCommandLine, Name: "demo"}

// demo is the real server between a simulated shop and a local inbox.
type demo struct {
	*server
	shop  *shoptetsim.Shop
	inbox *inbox.Inbox
}

// Demo implements cli.Program. Of the operator's settings it takes only the address, so it can reach neither their store nor their shops.
func (p program) Demo(ctx context.Context, given cli.Settings, once bool, out io.Writer) error {
	if !once {
		return p.runShow(ctx, given.Listen, given.Log, out)
	}
	d, err := p.startDemo(ctx, given.Log, anyPort, []domain.Rule{{ID: "new-orders", Template: "new-order", To: []string{"sales", "warehouse", "owner"}}})
	if err != nil {
		return err
	}
	return errors.Join(d.sendOneOrder(ctx, out), d.stop())
}

func (p program) startDemo(ctx context.Context, log *slog.Logger, listen string, rules []domain.Rule) (_ *demo, err error) {
	sandbox := &server{}
	defer func() {
		if err != nil {
			_ = sandbox.stop()
		}
	}()
	dir, err := os.MkdirTemp("", "notify-demo-")
	if err != nil {
		return nil, err
	}
	sandbox.stops = append(sandbox.stops, func() error { return os.RemoveAll(dir) })
	shoptet, err := shoptetsim.Start(shoptetsim.Config{Clock: p.clock})
	if err != nil {
		return nil, err
	}
	sandbox.onStop(shoptet.Close)
	d := &demo{shop: shoptet.AddShop(shoptetsim.ShopConfig{})}
	if d.inbox, err = inbox.Start(inbox.Config{Clock: p.clock, Zone: domain.Shop{Timezone: demoZone}.Zone()}); err != nil {
		return nil, err
	}
	sandbox.onStop(d.inbox.Close)

	settings := withSandboxApps(sandboxSettings(dir, shoptet, d.inbox, log), d.inbox)
	settings.Listen = listen
	if d.server, err = p.start(ctx, settings); err != nil {
		return nil, err
	}
	d.stops = slices.Concat(sandbox.stops, d.stops)
	sandbox = d.server
	if _, err := d.use.commands.Configurer.Apply(ctx, d.configuration(rules), demoOperator, false); err != nil {
		return nil, err
	}
	connecting, cancel := context.WithTimeout(ctx, demoWait)
	defer cancel()
	if err := d.shop.WaitForWebhooks(connecting, "order:create"); err != nil {
		return nil, fmt.Errorf("the hub did not connect to the simulated shop: %w", err)
	}
	return d, nil
}

// sandboxSettings point every address at loopback.
func sandboxSettings(dir string, shoptet *shoptetsim.Server, box *inbox.Inbox, log *slog.Logger) cli.Settings {
	settings := cli.Defaults(log)
	settings.Listen, settings.DataDir, settings.ShoptetAPIURL = anyPort, dir, shoptet.URL()
	settings.ShopifyAPIURL, settings.StripeAPIURL = shoptet.URL(), shoptet.URL()
	settings.SlackAPIURL, settings.DiscordAPIURL, settings.TelegramAPIURL = box.SlackAPIURL(), box.DiscordAPIURL(), box.TelegramAPIURL()
	settings.SMTPURL, settings.MailFrom = domain.Secret(box.SMTPURL()), "Notify <notify@example.com>"
	settings.AllowNetworks = []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}
	return settings
}

func (d *demo) configuration(rules []domain.Rule) domain.Shop {
	shop := domain.Shop{
		ID: demoShop, Name: "Kavárna U Mostu", Language: domain.Czech, Timezone: demoZone, Owners: []string{demoOwner},
		Sources: []domain.Source{{ID: "eshop", Name: "E-shop", Type: "shoptet", Settings: domain.Settings{"private_token": {Text: domain.Secret(d.shop.PrivateToken())}}}},
		Destinations: []domain.Destination{
			{ID: "sales", Name: "Prodej", Type: "slack", Settings: domain.Settings{
				"token": {Text: domain.Secret(d.inbox.SlackToken(demoShop))}, "channel": {Text: domain.Secret(d.inbox.SlackChannel("sales"))},
			}},
			{ID: "warehouse", Name: "Sklad", Type: "discord", Settings: domain.Settings{"url": {Text: domain.Secret(d.inbox.DiscordURL("warehouse"))}}},
			{ID: "owner", Name: "Majitelka", Type: "email", To: []string{demoOwner}},
		},
		Rules: rules,
	}
	supplier := domain.Destination{ID: "keramo", Name: "Keramo (dodavatel)", Type: "email", To: []string{"keramo@example.com"}}
	if slices.ContainsFunc(rules, func(rule domain.Rule) bool { return rule.SendsTo(supplier.ID) }) {
		shop.Destinations = append(shop.Destinations, supplier)
	}
	return shop
}

func (d *demo) sendOneOrder(ctx context.Context, out io.Writer) error {
	ctx, cancel := context.WithTimeout(ctx, demoWait)
	defer cancel()
	channels := []struct {
		kind inbox.Kind
		name string
	}{{inbox.Slack, "Slack"}, {inbox.Discord, "Discord"}, {inbox.Email, "Email"}}

	order := d.shop.PlaceOrder()
	fmt.Fprintf(out, "The simulated shop placed order %s.\n", order.Code)
	_, waitErr := d.inbox.Wait(ctx, func(arrived []inbox.Received) bool { return len(arrived) >= len(channels) })
	arrived := d.inbox.Messages()
	var failures error
	for _, channel := range channels {
		i := slices.IndexFunc(arrived, func(message inbox.Received) bool { return message.Kind == channel.kind })
		if i < 0 {
			failures = errors.Join(failures, fmt.Errorf("the %s message did not arrive: %w", channel.name, waitErr))
			continue
		}
		fmt.Fprintf(out, "\n── %s (%s) ──\n%s\n", channel.name, arrived[i].Name, strings.TrimSpace(arrived[i].Text))
	}
	return failures
}
