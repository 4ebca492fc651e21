package stripesim

import (
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"time"
)

const (
	// accountVersion is the account's default. Events are listed in it, whatever a request asks for.
	accountVersion = "2020-08-27"
	eventsKept     = 30 * 24 * time.Hour
)

// knownTypes are those that an endpoint may ask for, beside "*".
var knownTypes = []string{
	"charge.captured", "charge.dispute.closed", "charge.dispute.created", "charge.dispute.updated", "charge.expired", "charge.failed",
	"charge.pending", "charge.refunded", "charge.succeeded", "charge.updated", "checkout.session.async_payment_failed",
	"checkout.session.async_payment_succeeded", "checkout.session.completed", "checkout.session.expired", "coupon.created", "coupon.deleted",
	"customer.created", "customer.deleted", "customer.subscription.created", "customer.subscription.deleted", "customer.subscription.updated",
	"customer.updated", "invoice.created", "invoice.paid", "invoice.payment_failed", "invoice.payment_succeeded", "payment_intent.canceled",
	"payment_intent.created", "payment_intent.payment_failed", "payment_intent.succeeded", "payout.failed", "payout.paid", "refund.created",
}

// KnownTypes lists the types of event that the simulator knows.
func KnownTypes() []string { return slices.Clone(knownTypes) }

type event struct {
	id, kind string
	at       time.Time
	subject  object
	previous object
	// refunds are the charge's, newest first, which only versions before 2022-11-15 show.
	refunds []object
	pending int
}

// emit records an event with its subject as it is now, and has it sent to the endpoints that ask for it.
func (a *Account) emit(kind string, subject object) *event {
	e := &event{id: a.server.newID("evt"), kind: kind, at: a.server.now(), subject: maps.Clone(subject)}
	a.events = append(a.events, e)
	for _, endpoint := range a.endpoints {
		if !endpoint.Disabled && (slices.Contains(endpoint.Events, kind) || slices.Contains(endpoint.Events, "*")) {
			e.pending++
			a.attempts = append(a.attempts, &attempt{event: e, endpoint: endpoint, due: e.at})
		}
	}
	return e
}

// Emit records any other event, about an object with a new id.
func (a *Account) Emit(kind, objectKind string) {
	defer a.server.lock()()
	a.emit(kind, object{"id": a.server.newID("obj"), "object": objectKind})
}

func (e *event) in(version string, live bool) object {
	subject := maps.Clone(e.subject)
	if e.refunds != nil && version < "2022-11-15" {
		subject["refunds"] = object{"object": "list", "data": json.RawMessage(encode(e.refunds))}
	}
	data := object{"object": subject}
	if e.previous != nil {
		data["previous_attributes"] = e.previous
	}
	return object{
		"id": e.id, "object": "event", "type": e.kind, "api_version": version, "created": e.at.Unix(),
		"livemode": live, "pending_webhooks": e.pending, "data": data,
	}
}

func (a *Account) listEvents(form url.Values) (any, *apiError) {
	types := form["types[]"]
	if len(types) > 20 {
		return nil, mistake("types", "At most 20 types may be given")
	}
	now := a.server.now()
	bounds := map[string]int64{"created[gte]": 0, "created[lte]": now.Unix()}
	for name := range bounds {
		if form.Has(name) {
			var err error
			if bounds[name], err = strconv.ParseInt(form.Get(name), 10, 64); err != nil {
				return nil, mistake(name, "Invalid timestamp")
			}
		}
	}
	var rows []object
	for _, e := range a.events {
		inPeriod := e.at.Unix() >= bounds["created[gte]"] && e.at.Unix() <= bounds["created[lte]"] && now.Sub(e.at) <= eventsKept
		if inPeriod && (len(types) == 0 || slices.Contains(types, e.kind)) {
			rows = append(rows, e.in(accountVersion, a.live))
		}
	}
	return paginate(rows, form, "types[]", "created[gte]", "created[lte]")
}
