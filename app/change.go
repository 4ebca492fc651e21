package app

import (
	"errors"
	"slices"
	"time"

	"notify/domain"
)

// Change is what a use case has decided to write in one shop. It is plain data, committed all or nothing.
type Change struct {
	ShopID string
	// Now is when it was decided. Its entries are stamped later, at the commit.
	Now    time.Time
	Expect Expected
	// Otherwise, if set, is committed instead when Expect no longer holds.
	Otherwise *Change

	// Shop is the shop as the change leaves it. It is written only if SaveShop is set.
	Shop     *domain.Shop
	SaveShop bool
	Access   AccessChange
	// Letters may be of any shop, since Notify's own emails are sent from the SystemShop.
	Letters []LetterNote

	// Health, if set, replaces what is stored of the shop's.
	Health *domain.ShopHealth

	Entries []NewEntry
	Tags    []Tag
	// Erase names the entries whose payloads go. DestroyShop also removes the shop's key, configuration, tasks and access.
	Erase       []domain.EntryID
	DestroyShop bool
	// Remember keeps what is erased from being fetched, kept or sent again.
	Remember []domain.ErasedTag

	Tasks  []domain.Task
	Wakes  []Wake
	Shut   []Shut
	Hasten []Hasten
	// Cancel ends tasks without running them. The change conflicts if one has been claimed or has ended.
	Cancel []IdleSend
	// Next is what becomes of the task. It counts only in the change that a task's handler returns.
	Next Next
}

// Expected is what a change was decided on. What is left empty is not checked, so
// whoever decides on a digest, a lane or a repeat key has to enter that here.
type Expected struct {
	// Shop is the shop's revision, or NoShop. NewChange sets it.
	Shop int64
	// Orders are those read through the view that Change.Expecting returns.
	Orders []OrderVersion
	// RepeatKeys and DedupKeys must not have been claimed. Change.Append adds its entry's dedup key.
	RepeatKeys, DedupKeys []string
	Digests               []DigestVersion
	// EmptyLanes must have no task.
	EmptyLanes []string
}

// NoShop is the revision of a shop that does not exist.
const NoShop = -1

// OrderVersion is an order as it was read.
type OrderVersion struct{ Source, ID, Version string }

// DigestVersion is a rule's digest as it was read.
type DigestVersion struct {
	Rule string
	// First is the open window's first member, or zero if none is open.
	First domain.EntryID
}

// ErrConflict is the refusal of a change that was decided on something that has changed since.
var ErrConflict = errors.New("the data has changed since it was read")

// NewEntry is an entry to append. The store gives it its id, shop and time.
type NewEntry struct {
	domain.Entry
	Payload *domain.Payload
}

// Tag ties a payload to the hash of a buyer whose data it holds, or of an order or payment that it belongs to.
type Tag struct {
	Entry domain.EntryID
	Hash  string
}

// AccessChange changes who may enter a shop or get its mail. Holders, owners and addresses are keyed hashes.
// It raises the shop's revision, so of two changes that read the same access only one is committed.
type AccessChange struct {
	// Use ends credentials, by their keys. If one has ended already, the commit fails with ErrNoCredential.
	Use []string
	// Revoke ends all credentials of some holders.
	Revoke []string
	Issue  []HeldCredential
	// Owners, unless nil, replace the shop's.
	Owners   []string
	Consents map[string]domain.Consent
}

// HeldCredential is a credential with whose it is.
type HeldCredential struct {
	domain.Credential
	Holder string
}

// LetterNote is the state of a shop's letter, under a keyed hash of its kind and address.
type LetterNote struct {
	Shop, Key string
	domain.LetterState
}

// Wake makes a queue's waiting tasks due, in the order in which they came, but for the fixed ones.
type Wake struct {
	Queue string
	// Delivery, if set, wakes only the task of the delivery that this entry queued.
	Delivery domain.EntryID
}

// Shut keeps a queue from giving out tasks until a time, or until it is woken.
type Shut struct {
	Queue string
	Until time.Time
}

// Hasten makes a timer due earlier, with another command. One that was claimed or moved since it was read is left alone.
type Hasten struct {
	Timer   PendingTask
	Command domain.Command
	Due     time.Time
}

// NewChange begins a change that holds only while the shop stays as given.
func NewChange(shop *domain.Shop, now time.Time) *Change {
	return &Change{ShopID: shop.ID, Now: now, Shop: shop, Expect: Expected{Shop: shop.Revision}}
}

// Append adds an entry, and expects that the keys it claims are free. The id that it returns is provisional:
// the change's later entries and tasks can refer to it, and the store puts the real id in its place.
func (c *Change) Append(entry domain.Entry, payload *domain.Payload) domain.EntryID {
	if key := domain.DedupKey(entry.Fact); key != "" && !slices.Contains(c.Expect.DedupKeys, key) {
		c.Expect.DedupKeys = append(c.Expect.DedupKeys, key)
	}
	c.Entries = append(c.Entries, NewEntry{Entry: entry, Payload: payload})
	return -domain.EntryID(len(c.Entries))
}

// NextEntry is the provisional id that Append will return next.
func (c *Change) NextEntry() domain.EntryID { return -domain.EntryID(len(c.Entries) + 1) }

// Log appends a fact that has no payload, in the given trace.
func (c *Change) Log(trace domain.EntryID, fact domain.Fact) {
	c.Append(domain.Entry{Trace: trace, Fact: fact}, nil)
}

// EditShop returns the shop to be changed in place, and has it saved.
func (c *Change) EditShop() *domain.Shop {
	if !c.SaveShop {
		c.Shop, c.SaveShop = new(c.Shop.Clone()), true
	}
	return c.Shop
}

// RaiseRevision makes the change conflict with any other that was decided at the same time.
func (c *Change) RaiseRevision() { c.EditShop() }

// Tag lets erasure find an earlier entry's payload.
func (c *Change) Tag(entry domain.EntryID, hashes []string) {
	for _, hash := range hashes {
		c.Tags = append(c.Tags, Tag{Entry: entry, Hash: hash})
	}
}

// Enqueue adds a task.
func (c *Change) Enqueue(task domain.Task) { c.Tasks = append(c.Tasks, task) }

// Wake opens a queue and makes the tasks due that were waiting in it before this change.
func (c *Change) Wake(queue string) { c.Wakes = append(c.Wakes, Wake{Queue: queue}) }

// Again has the handler's task run again, as the given command. It returns the change.
func (c *Change) Again(command domain.Command, due time.Time) *Change {
	c.Next.Command, c.Next.Due = command, due
	return c
}

// SetConsent records an address's answer.
func (c *Change) SetConsent(address string, consent domain.Consent) {
	if c.Access.Consents == nil {
		c.Access.Consents = map[string]domain.Consent{}
	}
	c.Access.Consents[address] = consent
}

// EndCredential ends a link, session or token. A token's end is logged, with the actor and trace of cause.
func (c *Change) EndCredential(credential domain.Credential, cause domain.Entry) {
	if slices.Contains(c.Access.Use, credential.Key) {
		return
	}
	if credential.Kind == domain.CredentialToken {
		cause.Fact = domain.AccessChanged{Act: domain.ActTokenRevoked, About: credential.ID}
		c.Append(cause, nil)
	}
	c.Access.Use = append(c.Access.Use, credential.Key)
}

// Expecting returns a view that adds the version of each order that it reads to what the change expects.
func (c *Change) Expecting(view View) View { return expectingView{View: view, expect: &c.Expect} }

type expectingView struct {
	View
	expect *Expected
}

func (v expectingView) Order(source, id string) (domain.KnownOrder, error) {
	order, err := v.View.Order(source, id)
	v.expect.Orders = append(v.expect.Orders, OrderVersion{Source: source, ID: id, Version: order.Version})
	return order, err
}
