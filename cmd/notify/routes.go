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
	api.Register(mux, s.use.api, api.Config{Name: brandOf(settings).ServiceName(), PublicURL: publicURL, Version: p.Version(), Log: settings.Log})
	logo, err := readLogo(settings)
	if err != nil {
		return nil, err
	}
	pages, err := console.New(s.use.console, console.Config{
		PublicURL: publicURL, Log: settings.Log, Mails: settings.SMTPURL != "", Brand: brandOf(settings), Logo: logo, Demo: p.show,
	})
	if err != nil {
		return nil, fmt.Errorf("NOTIFY_PUBLIC_URL: %w", err)
	}
	s.onStop(pages.Close)
	pages.Register(mux)
	return orNotFound(mux, pages.NotFound), nil
}

// orNotFound gives a browser a page for a path that has no route. A catch-all route would also answer for the paths that lack only the method.
func orNotFound(mux *http.ServeMux, page http.HandlerFunc) http.HandlerFunc {
	routed := func(r http.Request, method string) bool {
		r.Method = method
		_, pattern := mux.Handler(&r)
		return pattern != ""
	}
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet && !routed(*r, http.MethodGet) && !routed(*r, http.MethodPost) {
			page(w, r)
			return
		}
		mux.ServeHTTP(w, r)
	}
}
