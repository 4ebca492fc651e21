package main

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"notify/adapters/channel/discord"
	"notify/adapters/channel/email"
	"notify/adapters/channel/httphook"
	"notify/adapters/channel/slack"
	"notify/adapters/outbound"
	"notify/adapters/rulebook"
	"notify/adapters/source/agovena"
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
}

// Adapters implements cli.Program.
func (p program) Adapters(settings cli.Settings) (app.Adapters, error) {
	mail, err := newMail(settings)
	if err != nil {
		return app.Adapters{}, err
	}
	shoptetAdapter, err := shoptet.New(shoptet.Config{
		APIURL: settings.ShoptetAPIURL, PartnerURL: settings.ShoptetPartnerURL, PublicURL: settings.ReachedAt(settings.Listen),
		ClientID: settings.ShoptetClientID, ClientSecret: settings.ShoptetClientSecret, Clock: p.clock, BucketUsed: p.bucketUsed,
		Log: settings.Log,
	})
	if err != nil {
		return app.Adapters{}, err
	}
	client := outbound.New(outbound.Config{Allow: settings.AllowNetworks, Clock: p.clock})
	adapters := app.Adapters{
		Rules: rulebook.New(),
		Sources: map[string]sources.Source{
			shoptet.Type: shoptetAdapter, agovena.Type: agovena.New(), stripe.Type: stripe.New(),
			shopify.Type: shopify.New(), woocommerce.Type: woocommerce.New(),
		},
		Channels: map[string]deliver.Channel{
			slack.Type: slack.New(client), discord.Type: discord.New(client), email.Type: mail, httphook.Type: httphook.New(client, p.clock),
		},
	}
	if settings.ShoptetPartnerURL != "" {
		adapters.Marketplace = shoptetAdapter
	}
	return adapters, nil
}

func newMail(settings cli.Settings) (*email.Channel, error) {
	return email.New(email.Config{
		SMTPURL: settings.SMTPURL, From: settings.MailFrom, Connections: settings.SMTPConnections, PublicURL: settings.PublicURL,
	})
}

// open returns the hub over its store. committed may be nil.
func (p program) open(ctx context.Context, settings cli.Settings, create bool, committed func([]domain.Entry)) (*app.Hub, *sqlstore.Store, error) {
	adapters, err := p.Adapters(settings)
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
	return app.NewHub(store, adapters, app.Settings{
		PublicURL: settings.ReachedAt(settings.Listen), RetryDelays: settings.RetryDelays,
		CatchUpInterval: settings.CatchUpInterval, Retention: settings.Retention, SignUp: settings.SignUp,
	}, p.clock, settings.Log), store, nil
}

// Open implements cli.Program.
func (p program) Open(ctx context.Context, settings cli.Settings, create bool) (*app.Hub, cli.Archive, error) {
	archive := &commandStore{}
	hub, store, err := p.open(ctx, settings, create, func([]domain.Entry) { archive.appended.Store(true) })
	archive.Store = store
	return hub, archive, err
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
