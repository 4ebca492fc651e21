// Package webhooks takes the calls that vendors make: webhooks, approved credentials, the add-on's installation and a bot's events.
package webhooks

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"time"

	"golang.org/x/time/rate"

	"notify/app"
	"notify/app/deliver"
	"notify/app/ingest"
	"notify/app/shops"
	"notify/app/sources"
	"notify/domain"
)

const (
	// storeWait leaves time to answer within three seconds, and Shoptet allows four.
	storeWait = 2700 * time.Millisecond
	// installWait is within Shoptet's five seconds.
	installWait = 4500 * time.Millisecond
	// Each install call becomes a call to Shoptet, which strangers must not be able to multiply.
	installsPerSecond, installBurst = 10, 200
)

// Outcome is how a webhook was answered.
type Outcome string

// The outcomes.
const (
	Stored      Outcome = "stored"
	Duplicate   Outcome = "duplicate"
	Ping        Outcome = "ping"
	Refused     Outcome = "refused"
	Unknown     Outcome = "unknown"
	TooLarge    Outcome = "too_large"
	Incomplete  Outcome = "incomplete"
	Unavailable Outcome = "unavailable"
)

// Outcomes lists every outcome.
func Outcomes() []Outcome {
	return []Outcome{Stored, Duplicate, Ping, Refused, Unknown, TooLarge, Incomplete, Unavailable}
}

// UseCases are those that shop systems call.
type UseCases struct {
	Receiver  ingest.Receiver
	Installer sources.Installer
	Connector shops.Connector
	Chats     shops.ChatConnector
	Now       app.Clock
}

// Handler answers shop systems.
type Handler struct {
	use UseCases
	log *slog.Logger
	// answered is called for every webhook.
	answered func(outcome Outcome, took time.Duration)
	bodies   bodyReader
	// These thin out the operator's log: an outage fails every request alike, and anyone can call the install URL.
	failures, installFailures rate.Sometimes
	installs                  *rate.Limiter
}

// New makes the handler.
func New(use UseCases, log *slog.Logger, answered func(Outcome, time.Duration)) *Handler {
	return &Handler{
		use: use, log: log, answered: answered, installs: rate.NewLimiter(installsPerSecond, installBurst),
		failures: rate.Sometimes{Interval: time.Second}, installFailures: rate.Sometimes{Interval: time.Second},
	}
}

// Register adds the routes.
func (h *Handler) Register(mux *http.ServeMux) {
	mux.HandleFunc("POST /webhooks/{shop}/{source}", func(w http.ResponseWriter, r *http.Request) {
		h.receive(w, r, func(ctx context.Context, request sources.Request) (ingest.Receipt, error) {
			return h.use.Receiver.Receive(ctx, r.PathValue("shop"), r.PathValue("source"), request)
		})
	})
	mux.HandleFunc("POST /webhooks/{shop}/{source}/grant", h.grant)
	mux.HandleFunc("POST /webhooks/shoptet", func(w http.ResponseWriter, r *http.Request) { h.receive(w, r, h.use.Receiver.ReceiveSystem) })
	for typeName, bot := range h.use.Chats.Apps.Bots {
		mux.HandleFunc("POST "+deliver.BotURL("", typeName), h.botEvent(typeName, bot))
	}
	mux.HandleFunc("POST "+probePath, h.probe)
	mux.HandleFunc("GET /shoptet/install", h.install)
}

type stored struct {
	OK        bool   `json:"ok"`
	ID        string `json:"id"`
	Duplicate bool   `json:"duplicate"`
}

type plain struct {
	OK    bool   `json:"ok"`
	Error string `json:"error,omitempty"`
}

func reply[Body stored | plain | domain.Proof](w http.ResponseWriter, status int, body Body) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the sender is gone, and will try again
}

func (h *Handler) receive(w http.ResponseWriter, r *http.Request, store func(context.Context, sources.Request) (ingest.Receipt, error)) {
	start := time.Now()
	body, release, err := h.bodies.read(w, r)
	defer release()
	var receipt ingest.Receipt
	if err == nil {
		// A sender that gives up has still sent it, so its leaving does not stop the storing.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), storeWait)
		defer cancel()
		receipt, err = store(ctx, sources.Request{Header: r.Header, Body: body})
	}
	if errors.Is(err, errTooLarge) {
		h.use.Receiver.RefuseTooLarge(r.Context(), r.PathValue("shop"), r.PathValue("source"))
	}
	h.answered(h.answer(w, receipt, err), time.Since(start))
}

func (h *Handler) answer(w http.ResponseWriter, receipt ingest.Receipt, err error) Outcome {
	refuse := func(status int, outcome Outcome) Outcome {
		reply(w, status, plain{Error: err.Error()})
		return outcome
	}
	switch {
	case err == nil:
		reply(w, http.StatusOK, stored{OK: true, ID: receipt.ID.String(), Duplicate: receipt.Duplicate})
		if receipt.Duplicate {
			return Duplicate
		}
		return Stored
	case errors.Is(err, sources.ErrPing):
		reply(w, http.StatusOK, plain{OK: true})
		return Ping
	case errors.Is(err, errTooLarge):
		return refuse(http.StatusRequestEntityTooLarge, TooLarge)
	case errors.Is(err, errIncomplete):
		return refuse(http.StatusRequestTimeout, Incomplete)
	case domain.CodeOf(err) == domain.Forbidden:
		return refuse(http.StatusForbidden, Refused)
	case domain.CodeOf(err) == domain.NotFound:
		return refuse(http.StatusNotFound, Unknown)
	}
	h.failures.Do(func() { h.log.Error("cannot store a webhook", "error", err) })
	w.Header().Set("Retry-After", "5")
	reply(w, http.StatusServiceUnavailable, plain{Error: "it could not be stored; send it again"})
	return Unavailable
}

func (h *Handler) install(w http.ResponseWriter, r *http.Request) {
	if !h.installs.AllowN(h.use.Now(), 1) {
		reply(w, http.StatusTooManyRequests, plain{Error: "too many installations at once; try again"})
		return
	}
	ctx, cancel := context.WithTimeout(r.Context(), installWait)
	defer cancel()
	_, err := h.use.Installer.Install(ctx, r.URL.Query().Get("code"))
	if err == nil {
		reply(w, http.StatusOK, plain{OK: true})
		return
	}
	h.installFailures.Do(func() { h.log.Warn("an installation failed", "error", err) })
	problem, _ := errors.AsType[*domain.SourceError](err)
	switch code := domain.CodeOf(err); {
	case code == domain.NotFound:
		reply(w, http.StatusNotFound, plain{Error: err.Error()})
	case code != domain.Internal:
		reply(w, http.StatusBadRequest, plain{Error: err.Error()})
	case problem != nil && problem.Fault != domain.FaultSourceDown && problem.Fault != domain.FaultSourceBusy:
		reply(w, http.StatusBadRequest, plain{Error: "Shoptet did not accept the installation's code"})
	default:
		reply(w, http.StatusServiceUnavailable, plain{Error: "the installation could not be completed; try again"})
	}
}
