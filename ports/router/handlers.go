package router

import (
	"context"
	"reflect"

	"github.com/goccy/go-json"

	"github.com/ThreeDotsLabs/watermill/components/cqrs"
	"github.com/ThreeDotsLabs/watermill/message"

	"notify/app"
	"notify/app/health"
	"notify/app/ingest"
	"notify/domain"
)

// LogFeed offers some of the log's entries, a run of them to a message, each in a transaction that also moves the offset.
type LogFeed interface {
	feed
	Run(msg *message.Message) ingest.Run
}

// TaskFeed offers leased tasks, many at a time, each on the topic of its command.
type TaskFeed interface {
	feed
	Start(ctx context.Context) error
	Task(msg *message.Message) (app.Task, error)
	// Complete commits a task's outcome, unless another worker has the task by now.
	Complete(ctx context.Context, lease domain.Lease, change *app.Change) error
	// Release stops renewing the lease. A task that was not completed is then offered again.
	Release(msg *message.Message)
}

func routeWebhooks(log LogFeed, router ingest.Router) message.NoPublishHandlerFunc {
	return func(msg *message.Message) error {
		entries, err := app.DecodeEntries(msg.Payload)
		if err != nil {
			return err
		}
		run := log.Run(msg)
		changes, err := router.Route(run, entries)
		run.Stage(changes)
		return err
	}
}

func watchHealth(log LogFeed, watcher health.Watcher) message.NoPublishHandlerFunc {
	return func(msg *message.Message) error {
		// The facts stay encoded, so that one of a newer node's types holds nothing up.
		var entries []app.EncodedEntry
		if err := json.Unmarshal(msg.Payload, &entries); err != nil {
			return err
		}
		run := log.Run(msg)
		run.Stage(watcher.Watch(entries, run.View))
		return nil
	}
}

// command is the handler of one command, with what to do when Notify itself fails at it.
type command struct {
	cqrs.CommandHandler
	// giveUp, if set, ends a task that has failed too often. Without it the task is retried for ever.
	giveUp func(*app.Change, domain.Command)
	// yieldLane lets the lane's other tasks pass between retries.
	yieldLane bool
}

// handle makes a handler, named after its command's type, that runs a use case and commits the change that it returns.
func handle[C domain.Command](tasks TaskFeed, useCase func(context.Context, app.Task, C) (*app.Change, error)) command {
	return command{CommandHandler: cqrs.NewCommandHandler(reflect.TypeFor[C]().Name(), func(ctx context.Context, cmd *C) error {
		task, err := tasks.Task(cqrs.OriginalMessageFromCtx(ctx))
		if err != nil {
			return err
		}
		change := &app.Change{ShopID: task.ShopID} // a task ends with its shop
		if task.Shop != nil || task.ShopID == app.SystemShop {
			if change, err = useCase(ctx, task, *cmd); err != nil {
				return err
			}
		}
		return tasks.Complete(ctx, task.Lease, change)
	})}
}

func orGiveUp[C domain.Command](c command, giveUp func(*app.Change, C)) command {
	c.giveUp = func(change *app.Change, given domain.Command) {
		cmd, _ := given.(C)
		giveUp(change, cmd)
	}
	return c
}

func yieldingLane(c command) command {
	c.yieldLane = true
	return c
}
