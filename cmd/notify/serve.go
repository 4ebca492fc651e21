package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"runtime"
	"slices"
	"time"

	"notify/adapters/journal"
	"notify/adapters/metrics"
	"notify/adapters/sqlstore"
	"notify/app"
	"notify/app/health"
	"notify/domain"
	"notify/ports/cli"
	"notify/ports/httpserver"
	"notify/ports/router"
	"notify/ports/webhooks"
)

const (
	// stopWait outlasts any task's calls, and is within the 30 s that supervisors allow by default.
	stopWait = 25 * time.Second
)

// server is a running Notify.
type server struct {
	use   *useCases
	store *sqlstore.Store
	// url is where it listens, which a proxy may hide behind the public URL.
	url  string
	http *httpserver.Server
	// metricsURL is empty unless metrics are served.
	metricsURL string
	// stops undo the start, last first.
	stops []func() error
}

// Serve implements cli.Program.
func (p program) Serve(ctx context.Context, settings cli.Settings) error {
	// With one thread the writer would run ahead of every request, and no two would share a commit.
	if runtime.GOMAXPROCS(0) == 1 && os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(2)
	}
	s, err := p.start(ctx, settings)
	if err != nil {
		return err
	}
	go paceCollector(ctx)
	select {
	case <-ctx.Done():
		settings.Log.Info("stopping: finishing the work in hand")
	case err = <-s.http.Failed:
	}
	return errors.Join(err, s.stop())
}

// start returns once webhooks are being taken. Ending ctx only interrupts the start.
func (p program) start(ctx context.Context, settings cli.Settings) (_ *server, err error) {
	s, log := &server{}, settings.Log
	defer func() {
		if err != nil {
			_ = s.stop()
		}
	}()
	listener, err := net.Listen("tcp", settings.Listen)
	if err != nil {
		return nil, fmt.Errorf("NOTIFY_LISTEN: %w", err)
	}
	s.onStop(func() { _ = listener.Close() })
	settings.Listen = listener.Addr().String()
	s.url = cli.Settings{}.ReachedAt(settings.Listen)

	entries := journal.Start(log)
	s.onStop(entries.Stop)
	counts := metrics.New(p.Version(), webhooks.Outcomes())
	p.bucketUsed = counts.BucketUsed
	upkeep := &chores{server: s, log: log}
	s.use, s.store, err = p.open(ctx, settings, true, func(committed []domain.Entry) {
		entries.Record(committed)
		counts.Committed(committed)
		upkeep.forgetter.Committed(committed)
	})
	if err != nil {
		return nil, err
	}
	s.stops = append(s.stops, s.store.Close)
	counts.Watch(metrics.Installation{Checks: health.InstallationChecks(), Concerns: s.use.watch.Concerns, Disk: s.store.Disk})
	if err := s.serveMetrics(settings.MetricsListen, counts, log); err != nil {
		return nil, err
	}
	s.onStop(upkeep.start())
	s.onStop(s.use.adapters.Mail.Close)
	if !p.unwatched {
		s.onStop(watchInstallation(s.use.watch))
	}
	if err := s.startRouter(ctx, log, counts); err != nil {
		return nil, err
	}

	routes, err := p.routes(s, settings, func(outcome webhooks.Outcome, took time.Duration) { counts.Answered(string(outcome), took) })
	if err != nil {
		return nil, err
	}
	s.http = httpserver.Start(listener, routes, log)
	s.onStop(s.http.Stop)

	s.onStop(listenToBots(s.use.webhooks.Chats, log))

	log.Info("listening", "address", settings.Listen, "public_url", settings.ReachedAt(settings.Listen), "store", s.store.Place(), "version", p.Version())
	if settings.SMTPURL == "" {
		log.Info("no email can be sent until NOTIFY_SMTP_URL and NOTIFY_MAIL_FROM are set")
	}
	// A store that takes no write must not end the server, which would then tell nobody.
	s.onStop(untilDone(s.use.upkeep.Start, func(err error) { log.Error("cannot set the timers yet", "error", err) }))
	return s, nil
}

func (s *server) onStop(stop func()) {
	s.stops = append(s.stops, func() error {
		stop()
		return nil
	})
}

func (s *server) stop() (err error) {
	for len(s.stops) > 0 {
		last := len(s.stops) - 1
		err, s.stops = errors.Join(err, s.stops[last]()), s.stops[:last]
	}
	return err
}

func (s *server) serveMetrics(address string, counts *metrics.Metrics, log *slog.Logger) error {
	if address == "" {
		return nil
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("NOTIFY_METRICS_LISTEN: %w", err)
	}
	counts.CountShops(s.store.UnhealthyShops)
	s.metricsURL = cli.Settings{}.ReachedAt(listener.Addr().String()) + "/metrics"
	s.onStop(httpserver.Start(listener, counts.Handler(s.store.Lag), log).Stop)
	log.Info("serving metrics", "url", s.metricsURL)
	return nil
}

func (s *server) startRouter(ctx context.Context, log *slog.Logger, counts *metrics.Metrics) error {
	webhookFeed, err := s.store.WebhookFeed()
	if err != nil {
		return err
	}
	healthFeed, err := s.store.HealthFeed()
	if err != nil {
		return err
	}
	pools := slices.Concat(s.use.adapters.Sources.Pools(), s.use.adapters.Channels.Pools(), []domain.Pool{app.ChorePool})
	tasks := s.store.TaskFeed(sqlstore.FeedConfig{Pools: pools, ClockWentBack: s.use.upkeep.Start})
	running, err := router.Start(ctx, s.use.router, router.Config{
		Webhooks: webhookFeed, Health: healthFeed, Tasks: tasks, Logger: log, Metrics: counts.RouterHandler,
	})
	if err != nil {
		return err
	}
	s.stops = append(s.stops, func() error {
		ctx, cancel := context.WithTimeout(context.Background(), stopWait)
		defer cancel()
		if err := running.Stop(ctx); err != nil {
			return fmt.Errorf("some work was left for the next start: %w", err)
		}
		return nil
	})
	return nil
}
