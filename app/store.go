package app

import (
	"context"
	"time"

	"notify/domain"
)

// Clock tells the time. Tests and the demo supply their own.
type Clock func() time.Time

// Store is the log with its projections, the shops and the task queue.
type Store interface {
	Hasher
	// Now is the time by the clock that stamps entries.
	Now() time.Time
	View(ctx context.Context, shopID string) View
	// ShopIDs lists the shops that exist, and with erased also those that only the log remembers.
	ShopIDs(ctx context.Context, erased bool) ([]string, error)
	// Commit returns once the change is on disk. It fails with ErrConflict, having
	// changed nothing, if what the change expects no longer holds.
	Commit(ctx context.Context, change *Change) (Committed, error)
}

// StoredShop is one of a list of all shops. It has either its Shop or why that is Unreadable.
type StoredShop struct {
	ID         string
	Shop       *domain.Shop
	Unreadable error
}

// Committed says where in the log a change went.
type Committed struct {
	At time.Time
	// Entries are the ids of the change's entries, in order.
	Entries []domain.EntryID
}

// Hasher makes keyed hashes, of what must be recognised and not be readable.
type Hasher interface {
	Fingerprint(parts ...string) string
}

// View reads one shop's data.
type View interface {
	ShopReader
	LogReader
	ProjectionReader
	ConversationReader
	QueueReader
}

// ShopReader reads a shop and who has access to it.
type ShopReader interface {
	// Shop fails with domain.NotFound.
	Shop() (*domain.Shop, error)
	// Credential fails with ErrNoCredential for one that is unknown, has expired or is not this shop's.
	Credential(key string) (domain.Credential, error)
	Credentials(kind domain.CredentialKind) ([]domain.Credential, error)
	// Consents takes hashes of addresses, and leaves out those that the shop has never listed.
	Consents(addresses []string) (map[string]domain.Consent, error)
}

// LogReader reads a shop's log.
type LogReader interface {
	Entries(filter EntryFilter) ([]domain.Entry, error)
	// Payload fails with domain.ErrErased, or with domain.NotFound for an entry that never had one.
	Payload(entry domain.EntryID) (domain.Payload, error)
	// ErasedTags picks the tags of what was erased on request.
	ErasedTags(tags []string) ([]domain.ErasedTag, error)
}

// ProjectionReader reads what is derived from a shop's log.
type ProjectionReader interface {
	// FirstWebhook returns the webhook that first had a repeat key, or zero.
	FirstWebhook(repeatKey string) (domain.EntryID, error)
	// FirstEntry returns the event or delivery that first had a dedup key, or zero.
	FirstEntry(dedupKey string) (domain.EntryID, error)
	Order(source, id string) (domain.KnownOrder, error)
	// OrdersPlaced lists the orders announced as placed from one time up to another.
	OrdersPlaced(from, to time.Time) ([]domain.KnownOrder, error)
	// OrdersSince reads a page, from after a row's Position, of the orders placed since a time and of those that have no such time.
	OrdersSince(from time.Time, after string) ([]OrderRow, error)
	// LastOrderPlaced is zero if there was none.
	LastOrderPlaced() (time.Time, error)
	// Digest returns a rule's open window, with no members if there is none.
	Digest(rule string) (domain.DigestWindow, error)
	Deliveries(filter DeliveryFilter) ([]domain.Delivery, error)
}

// OrderRow is an order with its place in the projection.
type OrderRow struct {
	domain.KnownOrder
	Source, Key, Position string
}

// QueueReader reads a shop's tasks.
type QueueReader interface {
	// LaneBusy and QueueBusy report whether a task is running or ready to.
	LaneBusy(lane string) (bool, error)
	QueueBusy(queue string) (bool, error)
	// PendingTasks reads all of them, so it is for timers and not for each event.
	PendingTasks() ([]PendingTask, error)
	// IdleSends takes deliveries' entries with their lanes, and finds the tasks of those that no worker has.
	IdleSends(lanes map[domain.EntryID]string) (map[domain.EntryID]IdleSend, error)
}

// Quotas limits how often something is done, across all nodes.
type Quotas interface {
	// Spend uses each quota once, or none if any is used up. Refund takes the latest use back.
	Spend(ctx context.Context, quotas ...domain.Quota) (bool, error)
	Refund(ctx context.Context, quotas ...domain.Quota) error
}

// Quota names a limit by what it counts, without storing any of that.
func Quota(keys Hasher, limit int, window time.Duration, counts ...string) domain.Quota {
	key := keys.Fingerprint(append([]string{"allowance", window.String()}, counts...)...)
	return domain.Quota{Key: key, RateLimit: domain.RateLimit{Limit: limit, Window: window}}
}

// Prove answers a challenge in a way that only a Notify with the same store can.
func Prove(keys Hasher, challenge string) string { return keys.Fingerprint("probe", challenge) }
