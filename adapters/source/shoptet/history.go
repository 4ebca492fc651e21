package shoptet

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"time"

	"notify/adapters/source/inbound"
	"notify/app/sources"
	"notify/domain"
)

const (
	historySpan = 7 * 24 * time.Hour
	// historyOverlap covers notifications that Shoptet had created but not yet tried at the last reading.
	historyOverlap = time.Hour
	historyPage    = 500
)

// historyState is how far the failed notifications have been read.
type historyState struct {
	// Through is when the last finished sweep that found any began.
	Through time.Time `json:"through,omitzero"`
	// Seen is a digest of that sweep's first page. Sweeps overlap, so it distinguishes old failures from new.
	Seen string `json:"seen,omitempty"`
	// Began, From and Position describe a sweep that is not finished.
	Began    time.Time `json:"began,omitzero"`
	From     time.Time `json:"from,omitzero"`
	Position position  `json:"position,omitzero"`
}

func (h historyState) sweeping() bool { return !h.Began.IsZero() }

func (h historyState) nextSweep(since domain.Watermarks, now time.Time) historyState {
	first, _ := since.Span(slices.Collect(maps.Keys(since)))
	h.Began, h.From = now, domain.Later(first, domain.Later(h.Through.Add(-historyOverlap), now.Add(-historySpan)))
	return h
}

type wireNotification struct {
	Created   timestamp       `json:"eventCreated"`
	Attempted timestamp       `json:"attempted"`
	Data      json.RawMessage `json:"data"`
}

// notification is a request of Shoptet's, rebuilt from the history.
type notification struct {
	webhook       domain.Webhook
	eshopID       string
	at, attempted time.Time
}

func notificationIn(row json.RawMessage) notification {
	wire, _ := inbound.Decode[wireNotification](row) // what is no object has no body
	webhook, n := asWebhook(wire.Data)
	if len(n.Instances.ids) > 0 && n.Created == "" && wire.Created != "" {
		n.Created = wire.Created
		webhook, _ = asWebhook(n.body())
	}
	return notification{webhook: webhook, eshopID: instanceOf(n.EshopID), at: n.Created.time(), attempted: wire.Attempted.time()}
}

// notificationsIn returns those that are worth recovering, oldest first.
func notificationsIn(p page) []notification {
	var found []notification
	for _, row := range p.rows {
		// The API has just answered, so an entry that says the add-on is suspended or gone is out of date.
		if n := notificationIn(row); len(n.webhook.Body) > 0 && subjectOf(n.webhook.Topic) != systemSubject {
			found = append(found, n)
		}
	}
	slices.SortStableFunc(found, func(a, b notification) int { return a.at.Compare(b.at) })
	return found
}

func digestOf(p page) string {
	digest := sha256.New()
	for _, row := range p.rows {
		digest.Write(row)
	}
	return fmt.Sprintf("%d-%x", p.TotalCount, digest.Sum(nil)[:8])
}

func (s *session) readFailures(ctx context.Context, sweep historyState) (page, error) {
	list := call{endpoint: listNotifications, query: url.Values{"status": {"failed"}, "from": {formatTime(sweep.From)}}}
	return s.readPage(ctx, list, "notifications", sweep.Position.nextPage(), historyPage)
}

// stepHistory reads one page. It leaves state as it is if that fails or there is nothing to find.
func (s *session) stepHistory(ctx context.Context, state *historyState, since domain.Watermarks, backlog sources.Backlog) (more bool, err error) {
	sweep := *state
	if !sweep.sweeping() {
		sweep = sweep.nextSweep(since, s.now())
	}
	page, err := s.readFailures(ctx, sweep)
	if err != nil || (len(page.rows) == 0 && !state.sweeping()) {
		return false, err
	}
	failed := notificationsIn(page)
	if digest := digestOf(page); digest != state.Seen {
		if err := s.noticeLostKey(ctx, failed); err != nil {
			return false, err
		}
		if sweep.Position.Read == 0 {
			sweep.Seen = digest
		}
	}
	webhooks := make([]domain.Webhook, len(failed))
	for i, n := range failed {
		webhooks[i] = n.webhook
	}
	if err := backlog.Recover(ctx, webhooks); err != nil {
		return false, err
	}
	if done := sweep.Position.advance(page.paginator); !done {
		*state = sweep
		return true, nil
	}
	*state = historyState{Through: sweep.Began, Seen: sweep.Seen}
	return false, nil
}
