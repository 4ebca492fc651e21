package shoptetsim

import (
	"errors"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	maxAttempts   = 3
	retryInterval = 15 * time.Minute
	twinLag       = 2 * time.Second
	historySpan   = 7 * 24 * time.Hour
)

var errUndeliverable = errors.New("the webhook was lost on the way")

// Option changes how a change in the shop is announced. By default each
// registered webhook has had its first attempt by the time the method returns.
type Option int

// The options.
const (
	// Silently sends nothing and leaves nothing in the history.
	Silently Option = 1 << iota
	// Later queues the webhooks for DeliverDue.
	Later
	// WithPayload adds the entity to its single event.
	WithPayload
	// MassOnly leaves out the single events that now accompany a mass event.
	MassOnly
	// SinglesFirst sends the single events before their mass event.
	SinglesFirst
	// StampedApart dates whichever comes second, the mass event or its singles, two seconds later.
	StampedApart
	// Held keeps the webhooks back until Release.
	Held
	// Undeliverable makes every attempt fail on the way, so that only the history has the webhooks.
	Undeliverable
)

func combine(options []Option) Option {
	var all Option
	for _, option := range options {
		all |= option
	}
	return all
}

func (o Option) has(option Option) bool { return o&option != 0 }

// Notification is one event for one registration, with how its delivery went.
type Notification struct {
	Event string
	// Status is new, failed or success.
	Status   string
	Attempts int
	// Answer is that to the latest attempt.
	Answer Answer

	id                  int
	registration        Registration
	data                object
	payload             object
	created, attempted  time.Time
	underWay            bool
	held, undeliverable bool
}

func (n *Notification) active() bool { return n.Status != "success" && n.Attempts < maxAttempts }

// occurrence is an event as a change in the shop raises it.
type occurrence struct {
	event    string
	instance any
	// detail renders the entity for a payload; nil if the event has none.
	detail func() object
	// lag is how long after the change the event is dated.
	lag time.Duration
}

// inBulk adds the mass event for the singles, whose instances are strings. Its list travels inside a string.
func inBulk(event string, singles []occurrence, options []Option) []occurrence {
	if len(singles) == 0 {
		return nil
	}
	instances := make([]any, len(singles))
	for i, single := range singles {
		instances[i] = single.instance
	}
	mass := []occurrence{{event: event, instance: string(mustEncode(instances))}}
	option := combine(options)
	if option.has(MassOnly) {
		return mass
	}
	first, second := mass, singles
	if option.has(SinglesFirst) {
		first, second = singles, mass
	}
	if option.has(StampedApart) {
		for i := range second {
			second[i].lag = twinLag
		}
	}
	return append(first, second...)
}

// act makes a change with the shop locked, then announces what it raised.
func (s *Shop) act(options []Option, change func() []occurrence) {
	s.attemptAll(s.record(combine(options), change))
}

func (s *Shop) record(option Option, change func() []occurrence) (due []*Notification) {
	defer s.write()()
	for _, raised := range change() {
		registration, registered := s.registration(raised.event)
		if !registered || s.access.suspended || option.has(Silently) {
			continue
		}
		notification := &Notification{
			Event: raised.event, Status: "new", id: s.nextID(), registration: registration,
			data: s.body(raised.event, raised.instance), created: s.now(), underWay: !option.has(Later | Held),
			held: option.has(Held), undeliverable: option.has(Undeliverable),
		}
		notification.data["eventCreated"] = s.stamp(s.now().Add(raised.lag))
		if raised.detail != nil && (registration.payload || option.has(WithPayload)) {
			notification.payload = object{"data": raised.detail()}
		}
		s.access.history = append(s.access.history, notification)
		if notification.underWay {
			due = append(due, notification)
		}
	}
	return due
}

// Emit raises any event, such as brand:create, with no entity behind it.
func (s *Shop) Emit(event string, instance any, options ...Option) {
	s.act(options, func() []occurrence { return []occurrence{{event: event, instance: instance}} })
}

// DeliverDue sends what is queued, and retries what failed at least 15 minutes
// ago and has had fewer than three attempts. It returns how many attempts it made.
func (s *Shop) DeliverDue() int {
	var due []*Notification
	unlock := s.write()
	for _, n := range s.access.history {
		if n.active() && !n.underWay && !n.held && (n.Attempts == 0 || !s.now().Before(n.attempted.Add(retryInterval))) {
			n.underWay = true
			due = append(due, n)
		}
	}
	unlock()
	s.attemptAll(due)
	return len(due)
}

// Release sends the Held webhooks, in an order that the shop's seed decides.
func (s *Shop) Release() {
	var due []*Notification
	unlock := s.write()
	for _, n := range s.access.history {
		if n.held {
			n.held, n.underWay = false, true
			due = append(due, n)
		}
	}
	s.random.Shuffle(len(due), func(i, j int) { due[i], due[j] = due[j], due[i] })
	unlock()
	s.attemptAll(due)
}

// Repeat sends a webhook from Notifications once more, and leaves no trace of it in the history.
func (s *Shop) Repeat(n Notification) Answer { return s.Send(s.webhookOf(&n)) }

func (s *Shop) webhookOf(n *Notification) Webhook {
	defer s.read()()
	body := maps.Clone(n.data)
	if n.payload != nil {
		body["payload"] = n.payload
	}
	return s.sign(n.registration.URL, body)
}

func (s *Shop) attemptAll(due []*Notification) {
	for _, notification := range due {
		s.attempt(notification)
	}
}

func (s *Shop) attempt(n *Notification) {
	answer := Answer{Err: errUndeliverable}
	if !n.undeliverable {
		answer = s.Send(s.webhookOf(n))
	}

	defer s.write()()
	n.Answer, n.Status, n.attempted, n.underWay = answer, "failed", s.now(), false
	n.Attempts++
	if answer.Status == http.StatusOK {
		n.Status = "success"
	}
}

// Notifications returns the history, oldest first.
func (s *Shop) Notifications() []Notification {
	defer s.read()()
	history := make([]Notification, len(s.access.history))
	for i, notification := range s.access.history {
		history[i] = *notification
	}
	return history
}

func (s *Shop) listNotifications(r *http.Request) reply {
	since, ok := timeParameter(r, "from")
	if !ok {
		return badTime()
	}
	oldest := s.now().Add(-historySpan)
	s.access.history = slices.DeleteFunc(s.access.history, func(n *Notification) bool { return n.created.Before(oldest) })

	query := r.URL.Query()
	matches := func(parameter, value string) bool { return !query.Has(parameter) || query.Get(parameter) == value }
	var listed []*Notification
	for _, n := range slices.Backward(s.access.history) {
		wanted := matches("status", n.Status) && matches("event", n.Event) && matches("active", strconv.FormatBool(n.active()))
		if wanted && !n.created.Before(since) {
			listed = append(listed, n)
		}
	}
	return paged(r, listing{"notifications", 20, 500}, listed, s.renderNotification)
}

func (s *Shop) renderNotification(n *Notification) object {
	// The history's schema has only strings, whatever the webhook carried.
	data := maps.Clone(n.data)
	if _, isText := data["eventInstance"].(string); !isText {
		data["eventInstance"] = string(mustEncode(data["eventInstance"]))
	}
	return object{
		"id": n.id, "webhookId": n.registration.ID, "webhookUrl": n.registration.URL, "event": n.Event,
		"eventCreated": data["eventCreated"], "created": s.stamp(n.created), "attempted": s.stamp(n.attempted),
		"attempts": n.Attempts, "status": n.Status, "active": n.active(), "data": data,
	}
}

func includes(r *http.Request, section string) bool {
	return slices.Contains(strings.Split(r.URL.Query().Get("include"), ","), section)
}
