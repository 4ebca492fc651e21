package main

import (
	"log/slog"

	"notify/adapters/sqlstore"
	"notify/app/access"
	"notify/app/deliver"
	"notify/app/fleet"
	"notify/app/health"
	"notify/app/ingest"
	"notify/app/privacy"
	"notify/app/process"
	"notify/app/query"
	"notify/app/rules"
	"notify/app/shops"
	"notify/app/sources"
	"notify/ports/api"
	"notify/ports/cli"
	"notify/ports/console"
	"notify/ports/router"
	"notify/ports/webhooks"
)

// useCases has, for each port, the use cases that it calls.
type useCases struct {
	webhooks webhooks.UseCases
	router   router.UseCases
	console  console.UseCases
	api      api.UseCases
	commands cli.UseCases

	// The program itself calls these, at its start, on a timer or for `notify doctor`.
	adapters adapters
	upkeep   shops.Upkeep
	refusals *ingest.Refusals
	strays   *ingest.Strays
	watch    *health.InstallationWatch
	doctor   health.Doctor
}

func (a adapters) offline(log *slog.Logger) (*rules.Compiler, cli.Offline) {
	compiler := &rules.Compiler{Rulebook: a.Rulebook, Sources: a.Sources, Channels: a.Channels, Log: log}
	return compiler, cli.Offline{
		Validator: shops.Validator{Sources: a.Sources, Channels: a.Channels, Rules: compiler},
		Previewer: shops.Previewer{Rulebook: a.Rulebook, Channels: a.Channels},
		Rulebook:  a.Rulebook,
	}
}

// wire builds every use case, each from those before it.
func wire(store *sqlstore.Store, a adapters, settings cli.Settings) *useCases {
	log, url := settings.Log, settings.ReachedAt(settings.Listen)
	compiler, offline := a.offline(log)

	outbox := deliver.Outbox{Channels: a.Channels, Keys: store, Digests: process.Rewriter{Rules: compiler, Keys: store}}
	notifier := deliver.Notifier{Outbox: outbox, Writer: a.Rulebook, PublicURL: url}
	endpoints := deliver.Endpoints{Store: store, RetryDelays: settings.RetryDelays, Log: log}

	fetcher := process.Fetcher{Store: store, Sources: a.Sources, Rules: compiler, RetryDelays: settings.RetryDelays}
	announcer := process.Announcer{Sources: a.Sources, Outbox: outbox, Keys: store}
	processor := process.Processor{Sources: a.Sources, Rules: compiler, Fetcher: fetcher, Announcer: announcer, Notifier: notifier}
	summaries := process.Summaries{Sources: a.Sources, Rules: compiler}
	lists := process.Lists{Sources: a.Sources, Rules: compiler, Outbox: outbox}
	listings := process.Listings{Store: store, Rules: compiler, PublicURL: url}
	monitor := health.Monitor{Store: store, Rules: compiler, Sources: a.Sources, Channels: a.Channels, Endpoints: endpoints}
	rechecker := process.Rechecker{Sources: a.Sources, Rules: compiler, Outbox: outbox, Summaries: summaries, Notices: monitor}
	needs := process.Needs{Sources: a.Sources, Rules: compiler}
	webhookRouter := ingest.Router{Store: store, Sources: a.Sources, Rules: compiler, Processor: processor}
	refusals := &ingest.Refusals{Store: store}
	eraser := privacy.Eraser{Store: store, Sources: a.Sources, Rules: compiler, Needs: needs, Retention: settings.Retention}
	buyers := &privacy.Buyers{Eraser: eraser}

	links := access.Links{Store: store, PublicURL: url, SignUpOpen: settings.SignUp}
	mailer := &access.Mailer{Store: store, Links: links, Channels: a.Channels, Endpoints: endpoints, Writer: a.Rulebook, Notices: monitor, Log: log}
	sessions, tokens := access.Sessions{Store: store, Mailer: mailer}, access.Tokens{Store: store}
	invitations := access.Invitations{Store: store, Mailer: mailer}
	consents := access.Consents{Store: store, Links: links, Mailer: mailer}

	upkeep := shops.Upkeep{Store: store, Sources: a.Sources, Channels: a.Channels, Rules: compiler, Retention: eraser, Log: log}
	configurer := shops.Configurer{Store: store, Validator: offline.Validator, Members: access.Members{Keys: store, Mailer: mailer}, Upkeep: upkeep}
	configurer.Forecaster = shops.Forecaster{Store: store, Payloads: store, Validator: offline.Validator, Retention: settings.Retention}
	configurer.Disconnecter = sources.Disconnecter{Keys: store, Types: a.Sources, PublicURL: url}
	mover := deliver.Mover{Store: store, Outbox: outbox, Writer: compiler}
	editor := shops.Editor{Configurer: configurer, Mover: mover}
	connector := shops.Connector{Store: store, Editor: editor, Sources: a.Sources, PublicURL: url}
	backtester := &shops.Backtester{Store: store, Rules: compiler, Validator: offline.Validator, Previewer: offline.Previewer, Lists: lists}
	signUps := access.SignUps{Store: store, Links: links, Mailer: mailer, Shops: configurer}
	checker := sources.Checker{
		Store: store, Types: a.Sources, Rules: compiler, Shops: configurer,
		PublicURL: url, Interval: settings.CatchUpInterval, Log: log,
	}

	tester := deliver.Tester{Store: store, Quotas: store, Channels: a.Channels, Endpoints: endpoints, Notifier: notifier, Links: links}
	chats := shops.ChatConnector{Store: store, Configurer: configurer, Tester: tester, Apps: a.Chats, PublicURL: url}
	replayer, resumer := deliver.Replayer{Store: store, Outbox: outbox, Writer: compiler}, deliver.Resumer{Store: store}
	strays := &ingest.Strays{Store: store, Sources: a.Sources}
	watch := &health.InstallationWatch{
		Installation: health.Installation{Store: store, Channels: a.Channels, Endpoints: endpoints, MailsOperator: settings.OperatorEmail != ""},
		Operator:     health.Operator{Store: store, Channels: a.Channels, Address: settings.OperatorEmail, PublicURL: url, Log: log},
		ProbeMail:    a.Mail.Probe, Log: log,
	}
	queries := query.Log{Store: store, Sources: a.Sources, Health: monitor}
	operators := access.Operators{Store: store, PublicURL: url}
	allShops := fleet.UseCases{
		Lister: fleet.Lister{Store: store, Monitor: monitor}, Meter: fleet.Meter{Store: store, Channels: a.Channels},
		Creator: fleet.Creator{Shops: configurer}, Replayer: fleet.Replayer{Store: store, Replayer: replayer},
		Suspender: fleet.Suspender{Store: store}, Limiter: fleet.Limiter{Store: store},
	}

	return &useCases{
		adapters: a, upkeep: upkeep, refusals: refusals, doctor: health.Doctor{Store: store, Monitor: monitor, Checker: checker, Marketplace: a.Marketplace},
		strays: strays, watch: watch,
		webhooks: webhooks.UseCases{
			Receiver:  ingest.Receiver{Store: store, Sources: a.Sources, Marketplace: a.Marketplace, Refusals: refusals, Strays: strays},
			Installer: sources.Installer{Marketplace: a.Marketplace, Shops: configurer, Homes: sources.Homes{Store: store}, Now: store.Now},
			Connector: connector, Chats: chats, Now: store.Now,
		},
		router: router.UseCases{
			Router: webhookRouter, Processor: processor, Outbox: outbox, Mailer: mailer, Checker: checker, Eraser: eraser, Mover: mover,
			Disconnecter: configurer.Disconnecter,
			Reminders:    process.Reminders{Sources: a.Sources, Rules: compiler, Fetcher: fetcher, Announcer: announcer},
			Digests:      process.Digests{Rules: compiler, Outbox: outbox},
			Scheduler:    process.Scheduler{Store: store, Rules: compiler, Summaries: summaries, Lists: lists, Announcer: announcer},
			Imports:      process.Imports{Notifier: notifier},
			Sender:       deliver.Sender{Store: store, Channels: a.Channels, Outbox: outbox, Endpoints: endpoints, Rechecker: rechecker, Listings: listings, Links: links, Quota: allShops.Limiter},
			Edits:        deliver.Edits{Outbox: outbox, Endpoints: endpoints},
			Outages:      deliver.Outages{Store: store, Channels: a.Channels, Endpoints: endpoints},
			Recoverer:    sources.Recoverer{Store: store, Types: a.Sources},
			Reporter:     health.Reporter{Monitor: monitor, Notifier: notifier, Owners: mailer},
			Watcher:      health.Watcher{Store: store, Uptime: store, Started: store.Now()},
		},
		console: console.UseCases{
			Operators: operators, Fleet: allShops,
			Sessions: sessions, SignOns: &access.SignOns{Store: store, Sources: a.Sources, Marketplace: a.Marketplace}, SignUps: signUps, Links: links,
			Tokens: tokens, Consents: consents, Invitations: invitations, Editor: editor, Validator: offline.Validator, Backtester: backtester,
			Connector: connector, Chats: chats, SourceTester: &sources.Tester{Checker: checker},
			Tester: tester, Replayer: replayer, Listings: listings, Buyers: buyers, Monitor: monitor, Log: queries,
			Sources: a.Sources, Channels: a.Channels, Rulebook: a.Rulebook, PublicURL: url, Now: store.Now,
		},
		api: api.UseCases{
			Operators: operators, Fleet: allShops, Links: links,
			Sessions: sessions, Tokens: tokens, Consents: consents, Invitations: invitations, Editor: editor, Backtester: backtester,
			Tester: tester, Resumer: resumer, Replayer: replayer, Buyers: buyers, Monitor: monitor, Log: queries,
			Sources: a.Sources, Channels: a.Channels, Rulebook: a.Rulebook, PublicURL: url, Now: store.Now,
		},
		commands: cli.UseCases{
			Operators: operators, Fleet: allShops,
			Configurer: configurer, Backtester: backtester, Checker: checker, Router: webhookRouter, Replayer: replayer, Resumer: resumer, Mover: mover,
			Links: links, SignUps: signUps, Tokens: tokens, Monitor: monitor, Eraser: eraser, Buyers: buyers, Log: queries, Listings: listings, PublicURL: url, Now: store.Now,
		},
	}
}
