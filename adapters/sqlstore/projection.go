package sqlstore

import (
	"database/sql"
	"errors"

	"github.com/goccy/go-json"

	"notify/domain"
)

var (
	deliveriesTable = newTable("deliveries",
		"generation, entry, uuid, destination, rule, event, parcel, status, hold, fault, next_at, attempts, updated_at, headline, digest", "")
	ordersTable = newTable("orders", "generation, key, state, detail, placed_at, holder", `ON CONFLICT (generation, key) DO UPDATE SET
		state = CASE WHEN excluded.detail IS NULL THEN coalesce(excluded.state, orders.state) ELSE excluded.state END,
		detail = coalesce(excluded.detail, orders.detail),
		placed_at = coalesce(excluded.placed_at, orders.placed_at), holder = coalesce(excluded.holder, orders.holder)`)
	talliesTable = newTable("tallies", "generation, period, measure, count",
		`ON CONFLICT (generation, period, measure) DO UPDATE SET count = tallies.count + excluded.count`)
)

// projectionTables lists every projection, with the columns that follow the generation in its key.
var projectionTables = map[string]string{
	"repeat_keys": "key", "announcements": "key", "orders": "key", "digests": "key", "deliveries": "entry", "tallies": "period",
	"subjects": "key", "digest_members": "raised", "usage": "month", "conversations": "order_key", "order_events": "order_key",
}

type projectionKey struct {
	generation int64
	key        string
}

// orderChange with a detail and no state says that the state is the one in that entry.
type orderChange struct {
	state, holder    string
	detail, placedAt int64
}

type deliveryKey struct{ generation, entry int64 }

// deliveryChange is comparable, so that deliveries that changed alike share a statement.
type deliveryChange struct {
	generation                       int64
	status, hold, fault              string
	nextAt, updatedAt, msg, attempts int64
}

type tallyKey struct {
	generation, period int64
	measure            domain.Measure
}

// projections merges a transaction's changes to the same row.
type projections struct {
	// firsts holds every repeat key and dedup key that the transaction has read or added.
	firsts     map[firstKey]domain.EntryID
	orders     map[projectionKey]orderChange
	deliveries map[deliveryKey]deliveryChange
	tallies    map[tallyKey]int
	usage      map[usageKey]usageChange
	// subject is the latest that was indexed. A webhook's entries share theirs.
	subject projectionKey
}

func put[K comparable, V any](into *map[K]V, key K, value V) {
	if *into == nil {
		*into = map[K]V{}
	}
	(*into)[key] = value
}

// project applies one entry to a generation of its shop's projections. Appending
// and rebuilding both come here, and it reads nothing but the entry and those projections.
func (b *batch) project(generation int64, entry domain.Entry) {
	b.changes++
	p := &b.projections
	for _, tally := range entry.Tallies() {
		if tally.Measure == domain.MeasureDeadLetters && !b.projectFailure(generation, entry) {
			continue
		}
		key := tallyKey{generation, micros(tally.Period), tally.Measure}
		put(&p.tallies, key, p.tallies[key]+tally.Count)
	}
	b.projectSubject(generation, entry)
	b.projectUsage(generation, entry)
	b.projectConversation(generation, entry)
	switch fact := entry.Fact.(type) {
	case domain.WebhookReceived:
		b.projectFirst(repeatKeys, generation, entry.ID, fact.Keys...)
	case domain.WebhookRecovered:
		b.projectFirst(repeatKeys, generation, entry.ID, fact.Keys...)
	case domain.DetailFetched:
		b.projectSnapshot(generation, entry, fact.Snapshot)
	case domain.DetailRead:
		b.projectSnapshot(generation, entry, fact.Snapshot)
	case domain.DetailMissing:
		b.projectAliases(generation, entry.Shop, fact.Source, fact.Aliases)
	case domain.OrdersNoted:
		b.projectAliases(generation, entry.Shop, fact.Source, fact.Aliases)
		for _, state := range fact.Orders {
			b.changeOrder(generation, entry.Shop, fact.Source, state.Identity(), orderChange{state: b.json(state)})
		}
	case domain.EventRaised:
		b.projectFirst(dedupKeys, generation, entry.ID, domain.DedupKey(fact))
		b.projectPlacing(generation, entry.Shop, fact)
	case domain.DigestGathered:
		b.projectDigestMember(generation, entry, fact)
	case domain.DigestClosed:
		b.do(`DELETE FROM digests WHERE generation = ? AND key = ?`, generation, fact.Rule)
	case domain.DeliveryQueued:
		b.projectFirst(dedupKeys, generation, entry.ID, domain.DedupKey(fact))
		b.insert(deliveriesTable, generation, int64(entry.ID), uuidBytes(fact.ID), fact.Destination, fact.Rule().Rule, storable(string(fact.Event)),
			int64(entry.ID), string(fact.Status), string(fact.Hold), string(fact.Fault), micros(fact.NextAt), int64(0), micros(entry.At),
			b.headlineOf(generation, entry.ID, fact.DeliverySpec), flag(fact.IsDigest()))
	case domain.DestinationResumed:
		for _, hold := range domain.ResumedHolds() {
			b.projectRelease(generation, entry, hold, fact.Destination)
		}
	case domain.ShopReinstated:
		b.projectRelease(generation, entry, domain.HoldSuspended, "")
	case interface{ Step() domain.DeliveryStep }:
		b.projectStep(generation, entry, fact.Step())
	}
}

// projectRelease queues again what a hold has kept at a destination or, without one, at any.
func (b *batch) projectRelease(generation int64, entry domain.Entry, hold domain.Hold, destination string) {
	b.flush()
	update := `UPDATE deliveries` + b.store.engine.indexed("deliveries_undelivered") + ` SET status = ?, hold = '', fault = '', updated_at = ?
		WHERE generation = ? AND status = 'held' AND status <> 'delivered' AND hold = ?`
	args := []any{string(domain.Queued), micros(entry.At), generation, string(hold)}
	if destination != "" {
		update, args = update+` AND destination = ?`, append(args, destination)
	}
	b.do(update, args...)
}

func (b *batch) projectStep(generation int64, entry domain.Entry, step domain.DeliveryStep) {
	key := deliveryKey{generation, int64(step.Queued)}
	change := b.projections.deliveries[key]
	change.generation, change.nextAt, change.updatedAt = generation, micros(step.NextAt), micros(entry.At)
	change.status, change.hold, change.fault = string(step.Status), string(step.Hold), string(step.Fault)
	switch fact := entry.Fact.(type) {
	case domain.DeliveryAttempted:
		change.attempts += flag(fact.Counts())
	case domain.DeliveryReleased:
		change.msg = int64(entry.ID)
	}
	put(&b.projections.deliveries, key, change)
}

// projectFailure reports whether a delivery has become a dead letter for the first time. One that fails again is no new failure.
func (b *batch) projectFailure(generation int64, entry domain.Entry) bool {
	attempt, _ := entry.Fact.(domain.DeliveryAttempted)
	b.flush()
	marked, err := b.exec(`UPDATE deliveries SET failed = 1 WHERE generation = ? AND entry = ? AND failed = 0`, generation, int64(attempt.Queued))
	if err != nil {
		b.fail(err)
	}
	return marked > 0
}

func (b *batch) projectDigestMember(generation int64, entry domain.Entry, member domain.DigestGathered) {
	window, err := readDigest(b, `generation = ?`, generation, member.Rule)
	if err != nil {
		b.fail(err)
		return
	}
	window.Gather(entry, member)
	b.do(insertDigestMember, generation, int64(member.Raised), member.Rule, int64(window.First()))
	b.do(`INSERT INTO digests (generation, key, state) VALUES (?, ?, ?) ON CONFLICT (generation, key) DO UPDATE SET state = excluded.state`,
		generation, member.Rule, b.json(window))
}

func readDigest(r reader, generation string, generationArg any, rule string) (window domain.DigestWindow, err error) {
	var state []byte
	err = r.get(&state, `SELECT state FROM digests WHERE `+generation+` AND key = ?`, generationArg, rule)
	if errors.Is(err, sql.ErrNoRows) {
		return window, nil
	}
	if err == nil {
		err = json.Unmarshal(state, &window)
	}
	return window, err
}

// gather turns the merged changes into rows.
func (p *projections) gather(b *batch) {
	for key, change := range p.orders {
		b.insert(ordersTable, key.generation, key.key, orNull(change.state), orNull(change.detail), orNull(change.placedAt), orNull(change.holder))
	}
	for key, count := range p.tallies {
		b.insert(talliesTable, key.generation, key.period, string(key.measure), int64(count))
	}
	for key, change := range p.usage {
		b.insert(usageTable, key.generation, key.month, key.channel, change.count, change.latest)
	}
	clear(p.usage)
	clear(p.orders)
	clear(p.tallies)
}

// update changes deliveries, after the rows of those queued in the same transaction are written.
func (p *projections) update(b *batch) {
	alike := map[deliveryChange][]int64{}
	for key, change := range p.deliveries {
		alike[change] = append(alike[change], key.entry)
	}
	clear(p.deliveries)
	engine := b.store.engine
	for change, entries := range alike {
		b.do(`UPDATE deliveries SET status = ?, hold = ?, fault = ?, next_at = ?, updated_at = ?,
			parcel = coalesce(?, parcel), attempts = attempts + ? WHERE `+engine.amongEntries("deliveries"),
			change.status, change.hold, change.fault, change.nextAt, change.updatedAt,
			orNull(change.msg), change.attempts, change.generation, engine.ints(entries))
	}
}
