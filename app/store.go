package app

import (
	"context"
	"time"

	"notify/domain"
)

// Store is the log with its projections, the shops and the task queue.
type Store interface {
	AccessStore
	// Write runs change in a transaction and returns once that is on disk. Writes to one shop run
	// one after another, across all nodes. change may run more than once and must do no other I/O.
	// Naming the repeat keys that it will look up lets many webhooks share one query.
	Write(ctx context.Context, shopID string, change func(Tx) error, repeatKeys ...string) error
	// Settle is Write for a task's outcome. It fails with domain.ErrLeaseLost if another worker has
	// the task, and outlasts an outage of the database so that finished work is not done again.
	// It takes once keys as Write takes repeat keys.
	Settle(ctx context.Context, lease domain.Lease, change func(Tx) (Next, error), onceKeys ...string) error
	// RateLimit changes the record of a vendor's webhook, which shops may share. change is as for Write.
	RateLimit(ctx context.Context, key string, change func(endpoint *domain.EndpointState, now time.Time)) error
	// View reads one shop outside a transaction.
	View(ctx context.Context, shopID string) View
	// AllEntries reads across shops, for the operator.
	AllEntries(ctx context.Context, filter EntryFilter) ([]domain.Entry, error)
	// CachedShop returns the shop as last read, which for a task is at its claim, or nil.
	CachedShop(id string) *domain.Shop
	// ShopIDs lists the shops that exist, and with erased also those that only the log remembers.
	ShopIDs(ctx context.Context, erased bool) ([]string, error)
	// Fingerprint is a keyed hash, for what must be recognised and not be readable.
	Fingerprint(parts ...string) string
	// Seal encrypts what a job must not hold in clear, and Unseal undoes that.
	Seal(plain []byte) []byte
	Unseal(sealed []byte) ([]byte, error)
}

// View reads one shop's data.
type View interface {
	AccessView
	TaskView
	// Shop fails with domain.NotFound. An unchanged shop is the same pointer each time.
	Shop() (*domain.Shop, error)
	Entries(filter EntryFilter) ([]domain.Entry, error)
	// Payload fails with domain.ErrErased, or with domain.NotFound for an entry that never had one.
	Payload(entry domain.EntryID) (domain.Payload, error)
	// PayloadsOf finds payloads by the hashes of their buyers.
	PayloadsOf(buyers []string, limit int) ([]domain.EntryID, error)

	// FirstWithKey returns the webhook that first had a repeat key, or zero.
	FirstWithKey(key string) (domain.EntryID, error)
	// Announcement returns the entry that first had a once key, or zero.
	Announcement(once string) (domain.EntryID, error)
	Order(source, id string) (domain.KnownOrder, error)
	// OrdersPlaced lists the orders announced as placed from one time up to another.
	OrdersPlaced(from, to time.Time) ([]domain.KnownOrder, error)
	// LastOrderPlaced is zero if there was none.
	LastOrderPlaced() (time.Time, error)
	// Digest returns a rule's open window, with no members if there is none.
	Digest(rule string) (domain.DigestWindow, error)
	Deliveries(filter DeliveryFilter) ([]domain.Delivery, error)
	// DeliveriesOf lists the messages that an event's entry led to, but for digests.
	DeliveriesOf(raised domain.Entry) ([]domain.Delivery, error)
	// DeliveryCounts counts those that came to a status other than delivered since a time, with the latest last.
	DeliveryCounts(status domain.DeliveryStatus, since time.Time) ([]DeliveryCount, error)
	// EntryHorizon and DeliveryHorizon return the row that is reach rows into a page, or zero if it ends sooner.
	EntryHorizon(page Page, reach int) (domain.EntryID, error)
	DeliveryHorizon(page Page, status domain.DeliveryStatus, reach int) (domain.EntryID, error)
	Tallies(from, to time.Time) ([]domain.Tally, error)

	// LaneBusy and QueueBusy report whether a task is running or ready to.
	LaneBusy(lane string) (bool, error)
	QueueBusy(queue string) (bool, error)
}

// Tx changes one shop's data. If a change fails, the whole transaction does.
type Tx interface {
	View
	AccessTx
	TaskTx
	Now() time.Time
	// Append adds an entry, stamped with the shop and the time, and applies it to every projection.
	Append(entry domain.Entry, payload *domain.Payload) domain.EntryID
	SaveShop(shop domain.Shop)
	Enqueue(task domain.Task)
	// Wake opens a queue and makes its waiting tasks due, in the order in which they came, but for the fixed ones.
	Wake(queue string)
	// WakeDelivery makes the waiting task of one delivery due.
	WakeDelivery(queue string, queued domain.EntryID)

	// Tag lets erasure find an entry's payload by its buyers.
	Tag(entry domain.EntryID, buyers []string)
	// ErasePayloads returns how many of the entries still had one.
	ErasePayloads(entries []domain.EntryID) (int, error)
	// DestroyShop removes the shop's key, configuration, tasks and access. Its entries stay.
	DestroyShop()
}

// Next is what becomes of a task. The zero value ends it.
type Next struct {
	// Again is when to run it again, as Job.
	Again time.Time
	Job   domain.Job
	// YieldLane lets the rest of its lane pass until then.
	YieldLane bool
	// Fixed keeps it from being woken early, when its queue's other tasks are.
	Fixed bool
	// QueueAt keeps the whole queue shut until then.
	QueueAt time.Time
	// Failed narrows the queue, so that a resource that hangs ties up few workers.
	Failed bool
}

// Page selects a stretch of a list that is in the order of the log.
type Page struct {
	// After and Before are exclusive; zero is open.
	After, Before domain.EntryID
	// Since is inclusive and Until exclusive; zero is open.
	Since, Until time.Time
	Newest       bool
	// Limit is at most, and by default, PageSize.
	Limit int
}

// PageSize is the most rows that one read returns.
const PageSize = 500

// EntryFilter selects entries. What is left empty selects all.
type EntryFilter struct {
	Page
	Types []domain.EntryType
	// Trace selects those that follow from an entry, not that one itself.
	Trace domain.EntryID
	// Subject leaves deliveries out; their traces lead to them.
	Subject string
	// Acts selects those that have an actor.
	Acts bool
	// Event selects the entries that raised it.
	Event domain.EventName
	// Headlines selects one entry for each thing that happened: events, and webhooks that led to none.
	Headlines bool
}

// DeliveryFilter selects deliveries. What is left empty selects all.
type DeliveryFilter struct {
	Page
	ID          string
	Statuses    []domain.DeliveryStatus
	Hold        domain.Hold
	Destination string
	Rule        string
	Event       domain.EventName
	// UpdatedAfter selects those that changed later.
	UpdatedAfter time.Time
}

// DeliveryCount is how many of a destination's deliveries met one fault.
type DeliveryCount struct {
	Destination string
	Fault       domain.Fault
	Count       int
	Latest      domain.EntryID
}
