// Package router is the Watermill router: it feeds logged webhooks and due tasks to the use cases.
package router

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/ThreeDotsLabs/watermill"
	"github.com/ThreeDotsLabs/watermill/message"
	"github.com/ThreeDotsLabs/watermill/message/router/middleware"

	"notify/app"
	"notify/domain"
)

// feed is a subscriber that can stop offering messages and let those in hand finish.
type feed interface {
	message.Subscriber
	Drain(ctx context.Context) error
}

// LogFeed offers the log's webhooks, a run of them to a message. Their effects commit together with the offset.
type LogFeed interface {
	feed
	Handle(msg *message.Message, route func(app.View, domain.Entry) (app.Routing, error), giveUp func(app.Tx, domain.Entry, error))
}

// TaskFeed offers leased tasks, many at a time.
type TaskFeed interface {
	feed
	Handle(msg *message.Message, work func(context.Context, domain.Lease, domain.Job) error) error
}

// Router is a running router.
type Router struct {
	router *message.Router
	feeds  []feed
	ended  chan error
}

// Logger passes on only Watermill's errors; the rest is several lines for every message.
func Logger(log *slog.Logger) watermill.LoggerAdapter { return errorsOnly{log: log} }

type errorsOnly struct {
	watermill.NopLogger
	log *slog.Logger
}

func (l errorsOnly) With(watermill.LogFields) watermill.LoggerAdapter { return l }

func (l errorsOnly) Error(text string, err error, _ watermill.LogFields) {
	l.log.Error(text, "error", err)
}

// Start returns once both handlers are running.
func Start(hub *app.Hub, log LogFeed, tasks TaskFeed, logger watermill.LoggerAdapter) (*Router, error) {
	router, err := message.NewRouter(message.RouterConfig{CloseTimeout: 2 * time.Second}, logger)
	if err != nil {
		return nil, err
	}
	router.AddMiddleware(middleware.Recoverer)
	router.AddConsumerHandler("route", "log", log, func(msg *message.Message) error {
		log.Handle(msg, hub.Route, hub.Unprocessable)
		return nil
	})
	router.AddConsumerHandler("work", "tasks", tasks, func(msg *message.Message) error {
		return tasks.Handle(msg, hub.Work)
	})

	r := &Router{router: router, feeds: []feed{log, tasks}, ended: make(chan error, 1)}
	go func() { r.ended <- router.Run(context.Background()) }()
	select {
	case <-router.Running():
		return r, nil
	case err := <-r.ended:
		return nil, err
	}
}

// Stop finishes the work in hand, for as long as ctx allows. What is left is taken up by the next start.
func (r *Router) Stop(ctx context.Context) error {
	var err error
	for _, feed := range r.feeds {
		err = errors.Join(err, feed.Drain(ctx))
	}
	err = errors.Join(err, r.router.Close(), <-r.ended)
	// The router closes its subscribers without waiting for that.
	for _, feed := range r.feeds {
		err = errors.Join(err, feed.Close())
	}
	return err
}
