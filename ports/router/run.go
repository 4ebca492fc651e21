package router

import (
	"context"
	"errors"
	"log/slog"

	"github.com/ThreeDotsLabs/watermill"
	"github.com/ThreeDotsLabs/watermill/message"
)

// feed is a subscriber that can stop offering messages and let those in hand finish.
type feed interface {
	message.Subscriber
	Drain(ctx context.Context) error
}

// Router is a running router.
type Router struct {
	router *message.Router
	feeds  []feed
	ended  chan error
}

func run(ctx context.Context, router *message.Router, tasks TaskFeed, logs ...feed) (*Router, error) {
	r := &Router{router: router, feeds: append(logs, tasks), ended: make(chan error, 1)}
	go func() { r.ended <- router.Run(context.Background()) }()
	select {
	case <-router.Running():
	case err := <-r.ended:
		return nil, err
	}
	if err := tasks.Start(ctx); err != nil {
		return nil, errors.Join(err, r.Stop(ctx))
	}
	return r, nil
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

// errorsOnly passes on only Watermill's errors; the rest is several lines for every message.
type errorsOnly struct {
	watermill.NopLogger
	log *slog.Logger
}

func (l errorsOnly) With(watermill.LogFields) watermill.LoggerAdapter { return l }

func (l errorsOnly) Error(text string, err error, _ watermill.LogFields) {
	l.log.Error(text, "error", err)
}
