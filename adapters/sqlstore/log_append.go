package sqlstore

import (
	"strconv"
	"sync"

	"notify/adapters/keys"
	"notify/domain"
)

// sealLength is how much of a seal or a digest is kept.
const sealLength = 16

const entryColumns = `id, shop, type, at, trace, subject, event, facts, via, actor, digest, follows, seal, epoch, txid, packed`

var (
	entriesTable  = newTable("log_entries", entryColumns, "")
	payloadsTable = newTable("log_payloads", "entry, sealed", "")
)

// entryRow is an entry as it is stored.
type entryRow struct {
	ID      int64  `db:"id"`
	Shop    string `db:"shop"`
	Type    string `db:"type"`
	At      int64  `db:"at"`
	Trace   int64  `db:"trace"`
	Subject string `db:"subject"`
	Event   string `db:"event"`
	Facts   string `db:"facts"`
	Via     string `db:"via"`
	Actor   []byte `db:"actor"`
	Digest  []byte `db:"digest"`
	Follows int64  `db:"follows"`
	Seal    []byte `db:"seal"`
	Epoch   int64  `db:"epoch"`
	Txid    int64  `db:"txid"`
	// Packed, if set, has the facts in place of Facts.
	Packed []byte `db:"packed"`
}

func (r *entryRow) position() position { return position{Epoch: r.Epoch, Txid: r.Txid, Entry: r.ID} }

var sealRoom = sync.Pool{New: func() any { return new([1024]byte) }}

// sealWith hashes every other column. It depends on no other entry, so appends do not wait for the chain.
func (r *entryRow) sealWith(key *keys.Key) []byte {
	room, _ := sealRoom.Get().(*[1024]byte)
	defer sealRoom.Put(room)
	record := keys.Record(room[:0]).Text("entry").
		Int(r.ID).Text(r.Shop).Text(r.Type).Int(r.At).Int(r.Trace).Text(r.Subject).Text(r.Event).Text(r.Facts).
		Text(r.Via).Bytes(r.Actor).Bytes(r.Digest).Int(r.Follows).Int(r.Epoch).Int(r.Txid)
	// An entry of format 1 was sealed without this column.
	if r.Packed != nil {
		record = record.Bytes(r.Packed)
	}
	return key.Sum(record)[:sealLength]
}

func actorPlace(entry int64) string { return "actor/" + strconv.FormatInt(entry, 10) }

// append stamps an entry, stores it and applies it to every projection.
func (t *tx) append(entry domain.Entry, payload *domain.Payload) domain.EntryID {
	b := t.batch
	shop := t.locked.row
	if shop == nil || payload != nil && shop.key == nil || entry.By.Name != "" && t.store.actorKey(entry.By.Via, shop) == nil {
		b.fail(noSuchShop(t.shopID))
		return 0
	}
	entry.ID, entry.Shop, entry.At, entry.Subject = domain.EntryID(b.nextID()), t.shopID, b.now, storable(entry.Subject)
	entry.By.Credential = ""
	row := entryRow{
		ID: int64(entry.ID), Shop: entry.Shop, Type: string(entry.Fact.Type()), At: micros(entry.At), Trace: int64(entry.Trace),
		Subject: entry.Subject, Via: string(entry.By.Via),
		Follows: t.locked.lastEntry, Epoch: b.drawn.epoch, Txid: b.drawn.txid,
	}
	if raised, ok := entry.Fact.(domain.EventRaised); ok {
		row.Event = storable(string(raised.Event))
	}
	if entry.By.Name != "" {
		row.Actor = t.store.actorKey(entry.By.Via, shop).Seal([]byte(entry.By.Name), actorPlace(row.ID))
	}
	if payload != nil {
		for _, buyer := range payload.Buyers {
			b.insert(buyersTable, buyer, row.ID)
		}
	}
	b.unsealed = append(b.unsealed, unsealed{row: row, fact: entry.Fact, payload: payload, shopKey: shop.key})
	t.locked.lastEntry = row.ID
	b.appended = append(b.appended, entry)
	b.project(shop.generation, entry)
	return entry.ID
}

// actorKey lets the operator's name outlive a shop's erasure, which they may have to answer for.
func (s *Store) actorKey(via domain.Via, shop *shopRow) *keys.Key {
	if (domain.Actor{Via: via}).IsOperator() {
		return s.keys.operators
	}
	return shop.key
}

func (b *batch) nextID() int64 {
	if len(b.drawn.ids) == 0 {
		b.store.engine.draw(b, max(len(b.appended), 1))
		if b.send(); b.broken != nil {
			return 0
		}
	}
	id := b.drawn.ids[0]
	b.drawn.ids = b.drawn.ids[1:]
	return id
}

func isRouted(entry domain.Entry) bool {
	switch entry.Fact.(type) {
	case domain.WebhookReceived, domain.WebhookRecovered:
		return true
	}
	return false
}
