package router

import (
	"errors"
	"log/slog"
	"time"

	"github.com/ThreeDotsLabs/watermill/message"
	"github.com/ThreeDotsLabs/watermill/message/router/middleware"

	"notify/app"
	"notify/domain"
)

// Internal retries wait a second and then twice as long each time. So many take about a quarter of an hour.
const (
	maxInternalRetries = 11
	longestRetryWait   = 5 * time.Minute
)

// around makes middleware of a function, for handlers that produce no messages.
func around(do func(msg *message.Message, next func() error) error) message.HandlerMiddleware {
	return func(handler message.HandlerFunc) message.HandlerFunc {
		return func(msg *message.Message) ([]*message.Message, error) {
			return nil, do(msg, func() error {
				_, err := handler(msg)
				return err
			})
		}
	}
}

// onDeepStack grows the new goroutine that Watermill gives each message while it is still shallow.
// Left to itself, the runtime would copy a deep stack twice, which took a twentieth of a delivery's time.
var onDeepStack = around(func(_ *message.Message, next func() error) error {
	growStack(-1)
	return next()
})

// growStack has a large frame, which it does not touch when given a negative index.
//
//go:noinline
func growStack(i int) byte {
	if i < 0 {
		return 0
	}
	var frame [20 << 10]byte
	return frame[i]
}

// measure reports how long each handler took, and whether it failed.
func measure(handled func(took time.Duration, failed bool)) message.HandlerMiddleware {
	return around(func(_ *message.Message, next func() error) error {
		start := time.Now()
		err := next()
		handled(time.Since(start), err != nil && !errors.Is(err, domain.ErrLeaseLost))
		return err
	})
}

// rollbackOnError aborts the log's transaction in place of a nack, which would
// have watermill-sql offer the same message in the same transaction for ever.
func rollbackOnError(log LogFeed) message.HandlerMiddleware {
	return around(func(msg *message.Message, next func() error) error {
		if err := next(); err != nil {
			log.Run(msg).Abort(err)
		}
		return nil
	})
}

// giveUpPoisoned commits what giveUp makes of an entry that has failed on its own, so that those behind it go on.
func giveUpPoisoned(log LogFeed, giveUp func(domain.Entry) *app.Change, logger *slog.Logger) message.HandlerMiddleware {
	return around(func(msg *message.Message, next func() error) error {
		reason := msg.Metadata.Get(middleware.ReasonForPoisonedKey)
		if reason == "" {
			return next()
		}
		entries, err := app.DecodeEntries(msg.Payload)
		if err == nil {
			logger.Error("an entry could not be handled", "handler", message.HandlerNameFromCtx(msg.Context()),
				"shop", entries[0].Shop, "entry", entries[0].ID, "error", reason)
			log.Run(msg).Stage([]*app.Change{giveUp(entries[0])})
		}
		return err
	})
}

// releaseLease acknowledges every task. One that is still not completed comes again when its lease runs out.
func releaseLease(tasks TaskFeed, logger *slog.Logger) message.HandlerMiddleware {
	return around(func(msg *message.Message, next func() error) error {
		defer tasks.Release(msg)
		if err := next(); err != nil {
			logger.Warn("the outcome of a task was not recorded", "handler", message.HandlerNameFromCtx(msg.Context()), "error", err)
		}
		return nil
	})
}

// retryLater follows a failure of Notify's own. The wait is a due time in the queue, so it outlasts a restart.
// A task that keeps others of its lane waiting is given up in the end, in a way that the log shows and the operator can undo.
func retryLater(tasks TaskFeed, command command) message.HandlerMiddleware {
	return around(func(msg *message.Message, next func() error) error {
		if err := next(); err == nil || errors.Is(err, domain.ErrLeaseLost) {
			return err
		}
		task, cmd, err := taskOf(tasks, msg)
		if err != nil {
			return err
		}
		change, retries := &app.Change{ShopID: task.ShopID, Shop: task.Shop, Now: task.Now()}, task.InternalRetries+1
		if retries >= maxInternalRetries && command.giveUp != nil && task.Shop != nil {
			command.giveUp(change, cmd)
		} else {
			due := change.Now.Add(app.Backoff(time.Second, longestRetryWait, task.InternalRetries))
			change.Next = app.Next{Command: cmd, Due: due, InternalRetries: retries, Failed: true, YieldLane: command.yieldLane}
		}
		return tasks.Complete(msg.Context(), task.Lease, change)
	})
}

// logWithTrace logs a failure with the id of the entry that the task follows from, which `notify log` takes.
func logWithTrace(tasks TaskFeed, logger *slog.Logger) message.HandlerMiddleware {
	return around(func(msg *message.Message, next func() error) error {
		err := next()
		if err != nil && !errors.Is(err, domain.ErrLeaseLost) {
			task, cmd, _ := taskOf(tasks, msg) // without them the error is still worth logging
			logger.Error("a task failed", "handler", message.HandlerNameFromCtx(msg.Context()),
				"shop", task.ShopID, "task", task.Task, "trace", domain.TraceOf(cmd), "error", err)
		}
		return err
	})
}

// retryOnConflict has a handler decide again, on what is stored now.
var retryOnConflict = around(func(_ *message.Message, next func() error) error { return app.RetryOnConflict(next) })

func taskOf(tasks TaskFeed, msg *message.Message) (app.Task, domain.Command, error) {
	task, err := tasks.Task(msg)
	if err != nil {
		return task, nil, err
	}
	cmd, err := domain.DecodeCommand(message.SubscribeTopicFromCtx(msg.Context()), msg.Payload)
	return task, cmd, err
}
