package sources

import (
	"context"
	"errors"
	"net/http"
	"time"

	"notify/domain"
)

// ErrPing is how Verify reports a vendor's reachability check, which is answered 200 and not stored.
var ErrPing = errors.New("the request is a ping")

// Request is a webhook before it is verified.
type Request struct {
	Header http.Header
	Body   []byte
}

// Source is the adapter for one type of shop system. None of these methods does I/O.
type Source interface {
	// Describe gives the type's name, settings and looks. It is called often, so it should return a package variable.
	Describe() domain.Description
	// Check finds the mistakes that the description cannot express. Paths are relative to the source.
	Check(source domain.Source) domain.Problems
	// Yields lists the catalogue events that this type can raise.
	Yields() []domain.EventName
	// CheckTopic says, in words for the owner, why a rule cannot ask for one of the source's own events.
	CheckTopic(topic string) error

	// Verify authenticates the raw request and fails only if it cannot. A signed
	// body that makes no sense is still a webhook, with at least one repeat key.
	Verify(source domain.Source, request Request, now time.Time) (domain.Webhook, error)
	// Translate gives one signal for each entity that the webhook names, and at
	// least one. An error means that the body is unreadable; it must not quote the body.
	Translate(source domain.Source, webhook domain.Webhook) ([]domain.Signal, error)
	// Mask hides the credentials inside a body that is about to be shown.
	Mask(body []byte) []byte
}

// Skimmer is a Source that can tell whose an unreadable webhook is, so that erasure finds it.
type Skimmer interface {
	// Skim gives the buyer and the order or payment that a body names, or nothing. Its signals state no event.
	Skim(webhook domain.Webhook) []domain.Signal
}

// RemoteSource is a Source with an API. Its methods fail with *domain.SourceError
// for whatever the API did, and report FaultSourceBusy in place of waiting out a rate limit.
// Only the API's own well-formed refusal is final: any other answer is FaultSourceDown.
type RemoteSource interface {
	Source
	// Connections is how many calls one source may have under way at once, across all nodes.
	Connections() int
	// Pool is how many calls one process may have under way for all sources of the type.
	Pool() domain.Pool
	// Instance names the installation of the shop system that the credentials open, as its signals do.
	// It calls the API only if they are new, and is empty if the API does not say.
	Instance(ctx context.Context, connection Connection) (string, error)
	// NeedsCheck asks as little as it can to learn whether Connect or CatchUp has anything to do. Unless
	// thorough is set, it looks only for what the source knows that it failed to deliver.
	NeedsCheck(ctx context.Context, connection Connection, plan Plan, thorough bool) (bool, error)
	// Connect makes the source's registrations match the plan. It is called at
	// start, after each change and after any sign of a gap, and does only what is lacking.
	// With FaultMissingRight, FaultNotRegistered or FaultPublicURLMoved it has still done all else.
	Connect(ctx context.Context, connection Connection, plan Plan) error
	// Disconnect removes the registrations that Connect made for a webhook address, and no others. It is safe to repeat.
	Disconnect(ctx context.Context, connection Connection, url string) error
	// Inspect reports what keeps the registrations from matching the plan, and changes none.
	Inspect(ctx context.Context, connection Connection, plan Plan) error
	// Profile reads how the shop describes itself.
	Profile(ctx context.Context, connection Connection) (Profile, error)
	// Fetch reads the present state of the signal's entity. For a reminder, the signal's
	// Detail is the one that the event was raised with, unless that is erased or an order's.
	Fetch(ctx context.Context, connection Connection, signal domain.Signal) (domain.Detail, error)
	// LookUp tells which order has the signal's order id now, by its ids and times, without reading its detail.
	LookUp(ctx context.Context, connection Connection, signal domain.Signal) (order domain.Order, listed bool, err error)
	// CatchUp takes one short step through what the source failed to deliver
	// and reports whether more remain. Its cursors are kept in the source's memory.
	CatchUp(ctx context.Context, connection Connection, backlog Backlog) (more bool, err error)
}

// Poller is a RemoteSource that cannot say what it failed to deliver, so each routine check is followed by catching up.
// Its NeedsCheck looks only at the registrations.
type Poller interface {
	// Spacing is how many of the operator's intervals lie between two routine checks.
	Spacing() int
}

// Restorer is a RemoteSource whose webhooks can hold an error in place of their entity, which catching up then brings.
type Restorer interface {
	// Restores reports whether that is why a webhook was unreadable.
	Restores(why domain.Reason) bool
}

// Lagger is a RemoteSource on a server whose clock nobody may be keeping right.
type Lagger interface {
	// ClockLag is how much too early the source was found to date things. It does no I/O.
	ClockLag(source domain.Source) time.Duration
}

// OrderCounter is a RemoteSource that can tell a returning buyer from a new one.
type OrderCounter interface {
	// CountOrders counts the orders under this one's email address, up to and including it.
	CountOrders(ctx context.Context, connection Connection, order domain.Order) (int, error)
}

// Connection is one shop's source for the length of one task.
type Connection interface {
	ShopID() string
	// Source returns the source as of the task's start or the latest Remember.
	Source() domain.Source
	// Remember replaces the source's memory atomically across all nodes, and returns once that is on
	// disk. change gets the stored JSON (nil at first), may run more than once, and must do no I/O.
	Remember(ctx context.Context, change func(memory []byte) ([]byte, error)) error
	// Throttle keeps every node from starting another task for this source before the given time.
	Throttle(until time.Time)
	// Vanished reports that Connect has found the registrations of some topics gone, which it had seen at a time.
	Vanished(topics []string, seen time.Time)
}

// Plan is what a source should send, and where.
type Plan struct {
	// URL is the source's webhook address under the public URL.
	URL string
	// Events are the catalogue events and the source's own that rules need.
	Events []domain.EventName
	// Move allows registrations at an earlier URL to be moved to this one.
	Move bool
	// RenewKey asks for a new signature key.
	RenewKey bool
	// Refused says that requests have failed their signature since the last check. They may be forgeries.
	Refused bool
	// Unreadable has the latest webhooks since the last check that could not be read.
	Unreadable []domain.Webhook
}

// Profile is how a shop describes itself.
type Profile struct {
	Name     string
	Language domain.Language
	Timezone string
}

// Backlog takes what catching up found. It drops whatever is known already or
// older than its watermark, so a step may safely be repeated.
type Backlog interface {
	// Recover takes webhooks that the source failed to deliver, with the repeat keys that Verify would give them.
	Recover(ctx context.Context, webhooks []domain.Webhook) error
	// Compare takes orders from a list. One that differs from what is known in a way that a rule
	// needs is recovered through its webhook; of any other, the state is noted silently.
	Compare(ctx context.Context, orders []ListedOrder) error
}

// ListedOrder is an order as a list shows it.
type ListedOrder struct {
	// Order needs its ids, status, paid, cancelled and both times. It may be stored in a task, as
	// may the webhook, so neither holds anything personal.
	Order domain.Order
	// Instance is as in the webhook's signal.
	Instance string
	// Webhook is made up by the adapter. It translates to a Derive and Listed signal for the
	// order, and its repeat key differs for each change and from any real webhook's.
	Webhook domain.Webhook
}

// Marketplace is a shop system in which Notify is installed as an add-on.
type Marketplace interface {
	// Install trades the install call's code for the shop's credentials.
	Install(ctx context.Context, code string) (Installation, error)
	// Reinstall merges a new installation's memory with what the source had.
	Reinstall(old, fresh []byte) ([]byte, error)
	// Installed reports whether a source holds an installation's credentials.
	Installed(source domain.Source) bool
	// Addressee reads from an unverified system webhook which shop and source it is for.
	Addressee(body []byte) (shopID, sourceID string, err error)
	// ShopID returns the id that the shop with the marketplace's own id has when installed, unless another shop has taken it.
	ShopID(externalID string) (shopID, sourceID string, err error)
	// Identify proves by the settings page's code that an administrator of this very shop is looking.
	Identify(ctx context.Context, connection Connection, code string) (Administrator, error)
}

// Installation is a shop that has just installed the add-on.
type Installation struct {
	ShopID       string
	ContactEmail string
	// Source has its id, type and memory.
	Source domain.Source
}

// Administrator is a person signed in to a shop's administration.
type Administrator struct {
	Email string
	Name  string
	// FrameOrigins are the origins that may show the settings page in a frame.
	FrameOrigins []string
}
