package stripe

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
)

const (
	// maxTypes is how many types one call may filter by. With more, all events are listed.
	maxTypes = 20
	// listedHeader marks the webhooks that were made from the list. Those come in the right order, and need not wait for one another.
	listedHeader = "Notify-Listed"

	// A page is named by one of these parameters, "=" and an event's id.
	olderThan = "starting_after"
	newerThan = "ending_before"
)

// listedEvent is an event in the API version that it was made in, which may be any.
type listedEvent struct {
	head
	Created inbound.Text `json:"created"`
	Pending inbound.Text `json:"pending_webhooks"`
	body    []byte
}

func (e listedEvent) at() time.Time { return timeOf(e.Created) }

// events reads a page, and gives it oldest first. A row without an id can be neither told from a repeat nor paged from.
func (s *session) events(ctx context.Context, query url.Values) (events []listedEvent, more bool, err error) {
	rows, more, err := s.list(ctx, eventsResource, query)
	for _, row := range slices.Backward(rows) {
		if listed, _ := inbound.Decode[listedEvent](row); listed.ID.ID() != "" {
			listed.body = row
			events = append(events, listed)
		}
	}
	if len(events) == 0 && len(rows) > 0 {
		return nil, false, remote.Unreadable("GET " + eventsResource.path)
	}
	return events, more, err
}

// eventReader takes one step through the events.
type eventReader struct {
	*session
	backlog sources.Backlog
	types   []string

	latest     knownEvent
	secretLost bool
}

// read is a remote.List's. Stripe lists the newest first, so it pages back to
// the oldest event without recovering any, and then forward from there.
func (r *eventReader) read(ctx context.Context, from, to time.Time, page string) (remote.Page, error) {
	direction, cursor, _ := strings.Cut(page, "=")
	events, more, err := r.page(ctx, from, direction, cursor)
	switch {
	case cursor != "" && (remote.FaultOf(err) == domain.FaultSourceRefused || err == nil && direction == olderThan && len(events) == 0):
		// The event that it paged from, or all before that, expired meanwhile.
		return r.read(ctx, from, to, "")
	case err != nil || len(events) == 0:
		return remote.Page{}, err
	case more && direction != newerThan && !events[0].at().Before(from):
		return remote.Page{Next: olderThan + "=" + events[0].ID.ID()}, nil
	case direction == olderThan:
		// The oldest page may be too short to look ahead in.
		var newer []listedEvent
		if newer, more, err = r.page(ctx, from, newerThan, events[len(events)-1].ID.ID()); err != nil {
			return remote.Page{}, err
		}
		events = append(events, newer...)
	case direction == "":
		more = false
	}

	var found remote.Page
	due := slices.IndexFunc(events, func(e listedEvent) bool { return e.at().After(to) })
	if due < 0 {
		due = len(events)
		if more {
			// The last are left for the next page, so that no payment's events are parted.
			due -= len(events) / 5
			found.Next = newerThan + "=" + events[due-1].ID.ID()
		}
	}
	for _, e := range events[:due] {
		r.secretLost = r.secretLost || r.provesSecretLost(e, r.Now())
		if !e.at().Before(found.Newest) {
			found.Newest, r.latest = e.at(), knownEvent{ID: e.ID.ID(), At: e.at()}
		}
	}
	webhooks := slices.DeleteFunc(fullestFirst(events, due), func(w domain.Webhook) bool { return !slices.Contains(r.types, w.Topic) })
	return found, r.backlog.Recover(ctx, webhooks)
}

func (r *eventReader) page(ctx context.Context, from time.Time, direction, cursor string) ([]listedEvent, bool, error) {
	query := url.Values{"created[gte]": {strconv.FormatInt(domain.Later(from, r.Now().Add(-eventsKept)).Unix(), 10)}}
	if len(r.types) <= maxTypes {
		query["types[]"] = r.types
	}
	if cursor != "" {
		query.Set(direction, cursor)
	}
	return r.events(ctx, query)
}

// fullestFirst makes webhooks of the first due events, in their order. One about a successful payment
// brings all later ones about it along, led by the one that the others would have waited for.
func fullestFirst(events []listedEvent, due int) []domain.Webhook {
	type placed struct {
		webhook domain.Webhook
		place   int
		wait    time.Duration
	}
	all, places := make([]placed, len(events)), map[string]int{}
	for i, listed := range events {
		all[i] = placed{webhook: asWebhook(listed.body), place: i}
		all[i].webhook.Headers = map[string]string{listedHeader: eventsResource.path}
		if !slices.Contains(eventTypes[domain.PaymentRecorded], listed.Type) {
			continue
		}
		sent, _ := inbound.Decode[event](listed.body)
		if read, _ := sent.paid(); read.event != "" {
			if _, seen := places[read.entity]; !seen {
				places[read.entity] = i
			}
			all[i].place, all[i].wait = places[read.entity], sent.waitForFuller()
		}
	}
	all = slices.DeleteFunc(all, func(p placed) bool { return p.place >= due })
	slices.SortStableFunc(all, func(a, b placed) int { return cmp.Or(a.place-b.place, cmp.Compare(a.wait, b.wait)) })
	webhooks := make([]domain.Webhook, len(all))
	for i := range all {
		webhooks[i] = all[i].webhook
	}
	return webhooks
}
