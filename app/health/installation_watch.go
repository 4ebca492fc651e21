package health

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"notify/domain"
)

const (
	// servicesGap is how often a server makes the checks that read shops.
	servicesGap = 30 * time.Second
	// The mail server is tried this often while it works, and while it does not.
	mailProbeGap, failedProbeGap = 5 * time.Minute, time.Minute
	// storeWait bounds each use of the store, which may be what hangs.
	storeWait = 20 * time.Second
)

// InstallationWatch is a server's periodic check of its installation. It goes on working while the store does not.
type InstallationWatch struct {
	Installation Installation
	// ProbeMail logs in to the mail server, and sends nothing.
	ProbeMail func(context.Context) domain.Outcome
	Operator  Operator
	Log       *slog.Logger

	probe      mailProbe
	probeDue   time.Time
	services   []domain.Finding
	servicesAt time.Time
	concerns   atomic.Pointer[[]domain.Finding]
}

// Concerns returns those that the latest check found. It may be called at any time.
func (w *InstallationWatch) Concerns() []domain.Finding {
	return *cmp.Or(w.concerns.Load(), new([]domain.Finding))
}

// Check logs each concern that has begun or ended since the last call, and tells the operator. Calls must not overlap.
func (w *InstallationWatch) Check(ctx context.Context) {
	now := w.Installation.Store.Now()
	probed := w.probeMail(ctx, now)
	concerns := slices.DeleteFunc(w.find(ctx, now, probed), func(finding domain.Finding) bool { return finding.Fix == "" })
	if ctx.Err() != nil {
		return
	}
	concerns = dated(concerns, w.Operator.load(ctx))
	before := w.Concerns()
	among := func(findings []domain.Finding, one domain.Finding) bool {
		return slices.ContainsFunc(findings, func(other domain.Finding) bool { return other.Name() == one.Name() })
	}
	for i := range concerns {
		concern := &concerns[i]
		concern.Since = cmp.Or(concern.Since, now)
		if !among(before, *concern) {
			w.Log.Error("the installation needs attention", "check", concern.Name(), "found", concern.Found, "since", concern.Since, "mend", concern.Fix)
		}
	}
	for _, concern := range before {
		if !among(concerns, concern) {
			w.Log.Warn("a concern of the installation is over", "check", concern.Name(), "since", concern.Since)
		}
	}
	w.concerns.Store(&concerns)
	w.Operator.notify(ctx, concerns)
}

func (w *InstallationWatch) find(ctx context.Context, now time.Time, probed bool) []domain.Finding {
	ctx, cancel := context.WithTimeout(ctx, storeWait)
	defer cancel()
	in, stale := w.Installation, probed || now.Sub(w.servicesAt).Abs() >= servicesGap
	var unread, unready error
	if stale {
		var services []domain.Finding
		// What cannot be looked up is not over, so the last findings stand.
		if services, unread = in.checkServices(ctx, w.probe); unread == nil {
			w.services = services
		}
		w.servicesAt = now
	}
	if unread != nil || in.Store.Refusing() {
		unready = in.Store.Ready(ctx)
	}
	if unread != nil && unready == nil && !errors.Is(ctx.Err(), context.Canceled) {
		w.Log.Warn("the installation could not be checked", "error", unread)
	}
	return append(in.checkStore(unready), w.services...)
}

// probeMail reports whether there is news of the mail server. It leaves a start alone, since the two may be starting together.
func (w *InstallationWatch) probeMail(ctx context.Context, now time.Time) bool {
	if w.probeDue.IsZero() {
		w.probeDue = now.Add(failedProbeGap)
	}
	if slices.ContainsFunc(w.services, isMailConcern) {
		w.probeDue = domain.Earlier(w.probeDue, now.Add(failedProbeGap))
	}
	if wait := w.probeDue.Sub(now); wait > 0 && wait <= mailProbeGap {
		return false
	}
	outcome := w.ProbeMail(ctx)
	w.probeDue = now.Add(failedProbeGap)
	if outcome.Fault == "" {
		w.probeDue = now.Add(mailProbeGap)
	}
	if outcome.Fault == domain.FaultInterrupted {
		return false
	}
	w.probe = mailProbe{Outcome: outcome, at: now}
	return true
}

func isMailConcern(finding domain.Finding) bool {
	return finding.Check == checkMail && finding.Fix != ""
}
