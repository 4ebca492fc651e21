// Package router is the map of Notify's background work: every Watermill topic, handler and middleware.
//
//	webhook ─▶ topic "log" ─▶ RouteWebhooks ─▶ ProcessSignal ─▶ SendMessage ─▶ Slack, Discord, email, HTTP
//
// No handler publishes. Each returns an app.Change, and the entries and tasks in it become the next
// messages when it is committed, so a message is consumed and its followers produced all or nothing.
package router

import (
	"context"
	"log/slog"
	"time"

	"github.com/ThreeDotsLabs/watermill/components/cqrs"
	"github.com/ThreeDotsLabs/watermill/message"
	"github.com/ThreeDotsLabs/watermill/message/router/middleware"

	"notify/app/access"
	"notify/app/deliver"
	"notify/app/health"
	"notify/app/ingest"
	"notify/app/privacy"
	"notify/app/process"
	"notify/app/sources"
)

// UseCases are those that messages set in motion.
type UseCases struct {
	Router       ingest.Router
	Processor    process.Processor
	Reminders    process.Reminders
	Digests      process.Digests
	Scheduler    process.Scheduler
	Imports      process.Imports
	Outbox       deliver.Outbox
	Sender       deliver.Sender
	Edits        deliver.Edits
	Mover        deliver.Mover
	Outages      deliver.Outages
	Mailer       *access.Mailer
	Checker      sources.Checker
	Recoverer    sources.Recoverer
	Disconnecter sources.Disconnecter
	Watcher      health.Watcher
	Reporter     health.Reporter
	Eraser       privacy.Eraser
}

// Config is where a router's messages come from, and who learns how they went.
type Config struct {
	// Webhooks and Health are two readers of the log.
	Webhooks, Health LogFeed
	Tasks            TaskFeed
	Logger           *slog.Logger
	// Metrics returns, for a handler's name, what is told of each of its messages.
	Metrics func(handler string) func(took time.Duration, failed bool)
}

// Start returns once every handler is running.
func Start(ctx context.Context, use UseCases, config Config) (*Router, error) {
	log, tasks := config.Webhooks, config.Tasks
	router, err := message.NewRouter(message.RouterConfig{CloseTimeout: 2 * time.Second}, errorsOnly{log: config.Logger})
	if err != nil {
		return nil, err
	}

	// The log: each message is a run of stored webhooks, in order. Middleware is listed outermost first.
	router.AddConsumerHandler("RouteWebhooks", "log", log, routeWebhooks(log, use.Router)).AddMiddleware(
		rollbackOnError(log),
		measure(config.Metrics("RouteWebhooks")),
		giveUpPoisoned(log, use.Router.GiveUp, config.Logger),
		middleware.Recoverer,
	)

	// The log again, with an offset of its own: the entries that may bear on a shop's health.
	router.AddConsumerHandler("WatchHealth", "log", config.Health, watchHealth(config.Health, use.Watcher)).AddMiddleware(
		rollbackOnError(config.Health),
		measure(config.Metrics("WatchHealth")),
		giveUpPoisoned(config.Health, use.Watcher.GiveUp, config.Logger),
		middleware.Recoverer,
	)

	// The task queue: each command has its own topic and one handler, which are named on the right.
	// handle runs the use case and commits the change that it returns.
	commands := []command{
		// From a webhook to its messages.
		orGiveUp(handle(tasks, use.Processor.Process), use.Processor.GiveUp), // "observe": ProcessSignal
		handle(tasks, use.Outbox.FanOut),                                     // "fan_out": FanOut
		orGiveUp(handle(tasks, use.Sender.Send), use.Sender.GiveUp),          // "send": SendMessage
		// Keeping an order's first messages true.
		handle(tasks, use.Edits.Review), // "review_conversations": ReviewConversations
		handle(tasks, use.Edits.Edit),   // "edit": EditMessage
		// What rules do later.
		yieldingLane(handle(tasks, use.Reminders.Evaluate)), // "judge_again": EvaluateReminder
		handle(tasks, use.Digests.Close),                    // "close_digest": CloseDigest
		handle(tasks, use.Digests.Write),                    // "write_digest": WriteDigest
		handle(tasks, use.Scheduler.Run),                    // "schedule": RunSchedule
		handle(tasks, use.Processor.Refresh),                // "refresh_order": RefreshOrder
		// Destinations that are down.
		handle(tasks, use.Outages.Probe),            // "probe": ProbeOutage
		handle(tasks, use.Outages.WakeDestinations), // "wake_destinations": WakeDestinations
		handle(tasks, use.Mover.Finish),             // "finish_move": FinishMove
		// Sources that have an API.
		handle(tasks, use.Checker.Check),           // "connect": CheckSource
		handle(tasks, use.Recoverer.CatchUp),       // "catch_up": CatchUp
		handle(tasks, use.Recoverer.CompareOrder),  // "compare": CompareOrder
		handle(tasks, use.Disconnecter.Disconnect), // "disconnect": DisconnectSource
		// What needs an owner's attention.
		handle(tasks, use.Reporter.Check),      // "check_health": CheckHealth
		handle(tasks, use.Reporter.Escalate),   // "escalate": EscalateNotice
		handle(tasks, use.Watcher.FindOverdue), // "find_overdue": FindOverdue

		// Notify's own notices and mail, and erasure.
		handle(tasks, use.Imports.Report), // "report_import": ReportImport
		handle(tasks, use.Mailer.Send),    // "mail": SendLetter
		handle(tasks, use.Eraser.Erase),   // "erase": Erase
	}
	processor, err := cqrs.NewCommandProcessorWithConfig(router, cqrs.CommandProcessorConfig{
		Marshaler: cqrs.JSONMarshaler{GenerateName: cqrs.NamedStruct(cqrs.StructName)},
		GenerateSubscribeTopic: func(params cqrs.CommandProcessorGenerateSubscribeTopicParams) (string, error) {
			return params.CommandName, nil
		},
		SubscriberConstructor: func(cqrs.CommandProcessorSubscriberConstructorParams) (message.Subscriber, error) {
			return tasks, nil
		},
	})
	if err != nil {
		return nil, err
	}
	for _, command := range commands {
		handler, err := processor.AddHandler(command)
		if err != nil {
			return nil, err
		}
		handler.AddMiddleware(
			onDeepStack,
			releaseLease(tasks, config.Logger),
			retryLater(tasks, command),
			logWithTrace(tasks, config.Logger),
			measure(config.Metrics(command.HandlerName())),
			retryOnConflict,
			middleware.Recoverer,
		)
	}
	return run(ctx, router, tasks, log, config.Health)
}
