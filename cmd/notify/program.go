package main

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"notify/app/rules"

	"notify/adapters/channel/discord"
	"notify/adapters/channel/email"
	"notify/adapters/channel/httphook"
	"notify/adapters/channel/slack"
	"notify/adapters/channel/teams"
	"notify/adapters/channel/telegram"
	"notify/adapters/dkim"
	"notify/adapters/outbound"
	"notify/adapters/rulebook"
	"notify/adapters/source/agovena"
	"notify/adapters/source/remote"
	"notify/adapters/source/shopify"
	"notify/adapters/source/shoptet"
	"notify/adapters/source/stripe"
	"notify/adapters/source/woocommerce"
	"notify/adapters/sqlstore"
	"notify/app"
	"notify/app/deliver"
	"notify/app/sources"
	"notify/domain"
	"notify/ports/cli"
	"notify/ports/console"
)

// program joins the ports to the adapters. It implements cli.Program.
type program struct {
	clock app.Clock
	// bucketUsed is set by a server, for its metrics.
	bucketUsed func(share float64)
	// show is set only by the demo, whose console has buttons that act on the sandbox.
	show console.Demo
	// moreSources and moreChannels are set only by tests.
	moreSources  []sources.Source
	moreChannels []deliver.Channel
	// unwatched leaves it to a test, which moves the clock, when the installation is checked.
	unwatched bool
}

// adapters are the kinds of source and destination that this build has, and its rule language.
type adapters struct {
	Sources  sources.Types
	Channels deliver.Channels
	// Mail is also among the Channels.
	Mail     *email.Channel
	Chats    deliver.ChatApps
	Rulebook rules.Rulebook
	// Marketplace is nil unless the operator has turned the add-on on.
	Marketplace sources.Marketplace
}

func (p program) adapters(settings cli.Settings) (adapters, error) {
	mail, err := newMail(settings)
	if err != nil {
		return adapters{}, err
	}
	err = errors.Join(
		remote.CheckAPIURL("NOTIFY_SHOPIFY_API_URL", settings.ShopifyAPIURL), remote.CheckAPIURL("NOTIFY_STRIPE_API_URL", settings.StripeAPIURL))
	if err != nil {
		return adapters{}, err
	}
	shoptetAdapter, err := shoptet.New(shoptet.Config{
		APIURL: settings.ShoptetAPIURL, PartnerURL: settings.ShoptetPartnerURL, PublicURL: settings.ReachedAt(settings.Listen),
		ClientID: settings.ShoptetClientID, ClientSecret: settings.ShoptetClientSecret, Clock: p.clock, BucketUsed: p.bucketUsed,
		Log: settings.Log,
	})
	if err != nil {
		return adapters{}, err
	}
	client := outbound.New(outbound.Config{Allow: settings.AllowNetworks, Clock: p.clock})
	operators := client.ForOperator()
	bots := telegram.New(operators, telegram.Config{APIURL: settings.TelegramAPIURL, Token: settings.TelegramToken})
	slackApp, discordApp := slack.New(client).At(settings.SlackAPIURL), discord.New(client).At(settings.DiscordAPIURL)
	all := adapters{
		Mail: mail, Chats: chatApps(settings, slackApp, discordApp, bots),
		Sources: domain.ByType(append([]sources.Source{
			shoptetAdapter,
			shopify.New(remote.Config{APIURL: settings.ShopifyAPIURL, Outbound: client, Clock: p.clock}),
			woocommerce.New(remote.Config{Outbound: client, Clock: p.clock}),
			stripe.New(remote.Config{APIURL: settings.StripeAPIURL, Outbound: client, Clock: p.clock}),
			agovena.New(),
		}, p.moreSources...)...),
		Channels: domain.ByType(append([]deliver.Channel{
			slackApp,
			discordApp,
			bots,
			teams.New(client),
			mail,
			httphook.New(client, p.clock),
		}, p.moreChannels...)...),
	}
	all.Rulebook = rulebook.New(domain.Describe(all.Channels)...).Branded(settings.Brand)
	if settings.ShoptetPartnerURL != "" {
		all.Marketplace = shoptetAdapter
	}
	return all, nil
}

func newMail(settings cli.Settings) (*email.Channel, error) {
	return email.New(email.Config{
		SMTPURL: settings.SMTPURL, From: settings.MailFrom, Connections: settings.SMTPConnections, PublicURL: settings.PublicURL,
		Brand: brandOf(settings), DKIM: dkim.Config{Key: settings.DKIMKey, Selector: settings.DKIMSelector, Domain: settings.DKIMDomain},
	})
}

// Offline implements cli.Program.
func (p program) Offline(settings cli.Settings) (cli.Offline, error) {
	all, err := p.adapters(settings)
	_, offline := all.offline(settings.Log)
	return offline, err
}

// open returns the use cases over their store. committed may be nil.
func (p program) open(ctx context.Context, settings cli.Settings, create bool, committed func([]domain.Entry)) (*useCases, *sqlstore.Store, error) {
	all, err := p.adapters(settings)
	if err != nil {
		return nil, nil, err
	}
	config, err := storeConfig(settings, create)
	if err != nil {
		return nil, nil, err
	}
	config.Clock, config.Log, config.Committed = p.clock, settings.Log, committed
	store, err := sqlstore.Open(ctx, config)
	if err != nil {
		return nil, nil, err
	}
	return wire(store, all, settings), store, nil
}

// Open implements cli.Program.
func (p program) Open(ctx context.Context, settings cli.Settings, create bool) (cli.UseCases, cli.Archive, error) {
	archive := &commandStore{}
	use, store, err := p.open(ctx, settings, create, func([]domain.Entry) { archive.appended.Store(true) })
	if err != nil {
		return cli.UseCases{}, nil, err
	}
	archive.Store = store
	return use.commands, archive, nil
}

// commandStore chains what a command appended, since no server may be running to do it.
type commandStore struct {
	*sqlstore.Store
	appended atomic.Bool
}

func (s *commandStore) Close() error {
	var err error
	if s.appended.Load() {
		err = chainRest(s.Store)
	}
	return errors.Join(err, s.Store.Close())
}

func chainRest(store *sqlstore.Store) error {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	_, err := store.ExtendChain(ctx)
	return err
}
