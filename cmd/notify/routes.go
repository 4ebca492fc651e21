package main

import (
	"fmt"
	"net/http"
	"time"

	"notify/ports/api"
	"notify/ports/cli"
	"notify/ports/console"
	"notify/ports/httpserver"
	"notify/ports/webhooks"
)

// routes joins the ports that speak HTTP. answered is told of every webhook.
func (p program) routes(s *server, settings cli.Settings, answered func(webhooks.Outcome, time.Duration)) (http.Handler, error) {
	mux := http.NewServeMux()
	httpserver.RegisterHealth(mux, s.store.Ready)
	webhooks.New(s.use.webhooks, settings.Log, answered).Register(mux)
	publicURL := settings.ReachedAt(settings.Listen)
	api.Register(mux, s.use.api, api.Config{PublicURL: publicURL, Version: p.Version(), Log: settings.Log})
	pages, err := console.New(s.use.console, console.Config{PublicURL: publicURL, Log: settings.Log, Mails: settings.SMTPURL != "", Demo: p.show})
	if err != nil {
		return nil, fmt.Errorf("NOTIFY_PUBLIC_URL: %w", err)
	}
	s.onStop(pages.Close)
	pages.Register(mux)
	return mux, nil
}
