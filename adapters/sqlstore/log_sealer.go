package sqlstore

import (
	"crypto/sha256"

	"github.com/goccy/go-json"

	"notify/adapters/keys"
	"notify/domain"
)

// unsealed is an entry that has its place in the log, and has yet to be encoded, compressed, encrypted and sealed.
type unsealed struct {
	row     entryRow
	fact    domain.Fact
	payload *domain.Payload
	shopKey *keys.Key
	// sealedPayload is set by seal.
	sealedPayload []byte
}

func (u *unsealed) seal(chain *keys.Key) error {
	facts, err := json.Marshal(u.fact)
	if err != nil {
		return err
	}
	u.row.setFacts(facts)
	if u.payload != nil {
		packed, err := packPayload(u.payload)
		if err != nil {
			return err
		}
		// The digest is of the ciphertext, whose random nonce is a salt that is erased with it.
		u.sealedPayload = u.shopKey.Seal(packed, payloadPlace(domain.EntryID(u.row.ID)))
		digest := sha256.Sum256(u.sealedPayload)
		u.row.Digest = digest[:sealLength]
	}
	u.row.Seal = u.row.sealWith(chain)
	return nil
}

// sealing is a transaction's entries on their way through the sealer.
type sealing struct {
	entries []unsealed
	done    chan error
}

// sealEntries runs beside the writer, for which all changes wait. It takes
// a fifth of the writer's work, and does it while the database makes the other writes.
func (w *writer) sealEntries() {
	for next := range w.sealer {
		next.done <- unpanicked(func() (err error) {
			for i := 0; i < len(next.entries) && err == nil; i++ {
				err = next.entries[i].seal(w.store.keys.chain)
			}
			return err
		})
	}
}

// startSealing hands the sealer the entries that were appended since writeEntries.
func (b *batch) startSealing() {
	if len(b.unsealed) > 0 {
		b.writeEntries() // any that it has already come first
		b.sealing = &sealing{entries: b.unsealed, done: make(chan error, 1)}
		b.unsealed = nil
		b.store.writer.sealer <- b.sealing
	}
}

// writeEntries waits for the sealer, and has the next send write its entries.
func (b *batch) writeEntries() {
	sealed := b.sealing
	if sealed == nil {
		return
	}
	b.sealing = nil
	if err := <-sealed.done; err != nil {
		b.fail(err)
		return
	}
	defer func(changes int) { b.changes = changes }(b.changes) // they were counted when they were appended
	for i := range sealed.entries {
		row := &sealed.entries[i].row
		b.insert(entriesTable, row.ID, row.Shop, row.Type, row.At, row.Trace, row.Subject, row.Event, row.Facts,
			row.Via, row.Actor, row.Digest, row.Follows, row.Seal, row.Epoch, row.Txid, row.Packed)
		if payload := sealed.entries[i].sealedPayload; payload != nil {
			b.insert(payloadsTable, row.ID, payload)
		}
	}
	b.rows.write(b)
}
