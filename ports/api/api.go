// Package api is the HTTP API under /api/v1. It does what the console does, through the same use cases.
package api

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"sync"

	"notify/app/access"
	"notify/app/deliver"
	"notify/app/fleet"
	"notify/app/health"
	"notify/app/privacy"
	"notify/app/query"
	"notify/app/rules"
	"notify/app/shops"
	"notify/app/sources"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"notify/app"
	"notify/domain"
)

const (
	prefix   = "/api/v1"
	shopPath = prefix + "/shops/{shop}"
)

// UseCases are those that the API offers.
type UseCases struct {
	Sessions    access.Sessions
	Tokens      access.Tokens
	Operators   access.Operators
	Links       access.Links
	Fleet       fleet.UseCases
	Consents    access.Consents
	Invitations access.Invitations
	Editor      shops.Editor
	Backtester  *shops.Backtester
	Tester      deliver.Tester
	Resumer     deliver.Resumer
	Replayer    deliver.Replayer
	Buyers      *privacy.Buyers
	Monitor     health.Monitor
	Log         query.Log
	Sources     sources.Types
	Channels    deliver.Channels
	Rulebook    rules.Rulebook
	PublicURL   string
	Now         app.Clock
}

// Config is what the API needs beside its use cases.
type Config struct {
	// Name is the service's.
	Name, PublicURL, Version string
	Log                      *slog.Logger
}

type service struct {
	use   UseCases
	types domain.Types
	log   *slog.Logger
	api   huma.API
}

// Register adds the API. Its operations and their schemas are built at the first request that gets that far.
func Register(mux *http.ServeMux, use UseCases, config Config) {
	s := &service{use: use, types: use.Editor.Configurer.Validator.Types(), log: config.Log}
	operations := sync.OnceValue(func() *http.ServeMux { return s.build(config) })
	serve := func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		if _, pattern := operations().Handler(r); pattern == "" {
			refuseUnknown(w, r, operations())
			return
		}
		operations().ServeHTTP(w, r)
	}
	mux.HandleFunc("GET "+prefix+"/openapi.json", serve)
	mux.HandleFunc(shopPath, s.confined(serve))
	mux.HandleFunc(shopPath+"/", s.confined(serve))
	mux.HandleFunc(shopsPath, s.forOperator(serve))
	mux.HandleFunc(operatorPath+"/", s.forOperator(serve))
	mux.HandleFunc(prefix+"/", func(w http.ResponseWriter, _ *http.Request) {
		refuse(w, http.StatusNotFound, "every operation is under "+shopsPath+" or "+operatorPath+"; "+prefix+"/openapi.json lists them")
	})
}

// refuseUnknown distinguishes a path that does not exist from one that takes other methods.
func refuseUnknown(w http.ResponseWriter, r *http.Request, operations *http.ServeMux) {
	status := http.StatusNotFound
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodDelete} {
		if _, pattern := operations.Handler(&http.Request{Method: method, URL: r.URL}); pattern != "" {
			status = http.StatusMethodNotAllowed
			w.Header().Add("Allow", method)
		}
	}
	refuse(w, status, "there is no such operation; "+prefix+"/openapi.json lists them")
}

func refuse(w http.ResponseWriter, status int, detail string) {
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(huma.NewError(status, detail)) // fails only if the client has gone
}

func (s *service) build(config Config) *http.ServeMux {
	mux, settings := http.NewServeMux(), huma.DefaultConfig(config.Name, config.Version)
	settings.Info.Description = "Configure one shop's notifications and read what happened, or as the operator run all shops. Secrets are written and never read."
	settings.Servers = []*huma.Server{{URL: config.PublicURL}}
	settings.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		"token":    {Type: "http", Scheme: "bearer", Description: "One of the shop's API tokens"},
		"operator": {Type: "http", Scheme: "bearer", Description: "A token from `notify token create --operator`"},
	}
	settings.Security = []map[string][]string{{"token": {}}}
	// The page of docs would load scripts from elsewhere, and links to schemas would lead to routes that are not served.
	settings.OpenAPIPath, settings.DocsPath, settings.SchemasPath, settings.CreateHooks = prefix+"/openapi", "", "", nil
	settings.RejectUnknownQueryParameters = true
	settings.Transformers = []huma.Transformer{withoutValues}
	s.api = humago.New(mux, settings)
	s.addShop()
	s.addAccess()
	s.addLetters()
	s.addSources()
	s.addDestinations()
	s.addRules()
	s.addLog()
	s.addDeliveries()
	s.addOperator()
	s.addBuyers()
	return mux
}

// withoutValues keeps a refusal from quoting the request, which may hold a secret.
func withoutValues(_ huma.Context, _ string, body any) (any, error) {
	if refusal, ok := body.(*huma.ErrorModel); ok {
		for _, detail := range refusal.Errors {
			detail.Value = nil
		}
	}
	return body, nil
}

// call is one request of a program that has shown its token.
type call struct {
	access.Visitor
	ctx context.Context
}

func (c call) editing(revision string) shops.Editing {
	return shops.Editing{Shop: c.Shop.ID, By: c.Credential.Actor(), Revision: strings.Trim(strings.TrimPrefix(revision, "W/"), `"`)}
}

// route describes an operation.
type route struct {
	method, path, id, summary string
	// status is that of success, if it is not the usual one.
	status int
}

// add takes a route whose path is under a shop.
func add[In, Out any](s *service, tag string, r route, handle func(call, *In) (*Out, error)) {
	r.path = shopPath + r.path
	register(s, tag, r, nil, func(ctx context.Context, in *In) (*Out, error) {
		visitor, _ := ctx.Value(visitorKey{}).(access.Visitor)
		return handle(call{Visitor: visitor, ctx: ctx}, in)
	})
}

// register describes an operation as needing a shop's token, unless security says otherwise. The guards do the checking.
func register[In, Out any](s *service, tag string, r route, security []map[string][]string, handle func(context.Context, *In) (*Out, error)) {
	huma.Register(s.api, huma.Operation{
		Method: r.method, Path: r.path, OperationID: r.id, Summary: r.summary, Tags: []string{tag}, DefaultStatus: r.status, Security: security,
		Errors: []int{http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound},
	}, func(ctx context.Context, in *In) (*Out, error) {
		out, err := handle(ctx, in)
		if err != nil {
			return nil, s.problem(ctx, r.id, err)
		}
		return out, nil
	})
}

// problem turns a use case's failure into problem+json.
func (s *service) problem(ctx context.Context, operation string, err error) error {
	if known, ok := errors.AsType[huma.StatusError](err); ok {
		return known
	}
	if problems, ok := errors.AsType[domain.Problems](err); ok {
		return huma.Error422UnprocessableEntity("nothing was changed, because of these mistakes", mapped(problems, func(problem domain.Problem) error {
			return &huma.ErrorDetail{Location: bodyLocation(problem.Path), Message: problem.Reason.String()}
		})...)
	}
	if _, unsent := errors.AsType[*access.MailError](err); unsent {
		return huma.Error502BadGateway(err.Error())
	}
	if errors.Is(err, app.ErrNoCredential) {
		return huma.ErrorWithHeaders(huma.Error401Unauthorized(sendToken), http.Header{"Www-Authenticate": {"Bearer"}})
	}
	if errors.Is(err, shops.ErrStale) || errors.Is(err, shops.ErrAbsent) {
		return huma.Error412PreconditionFailed(err.Error())
	}
	status, forUsers := map[domain.Code]int{
		domain.Invalid: http.StatusUnprocessableEntity, domain.NotFound: http.StatusNotFound, domain.Forbidden: http.StatusForbidden,
		domain.Conflict: http.StatusConflict, domain.TooFrequent: http.StatusTooManyRequests,
	}[domain.CodeOf(err)]
	if forUsers {
		return huma.NewError(status, err.Error())
	}
	if ctx.Err() == nil {
		s.log.Error("an API call failed", "operation", operation, "error", err)
	}
	return huma.Error500InternalServerError("Notify failed; the operator's log has the cause")
}

func bodyLocation(path string) string { return strings.TrimSuffix("body."+path, ".") }

// visitorKey takes the visitor from the check of their token, through the API library, to the operation.
type visitorKey struct{}
