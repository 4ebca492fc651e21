package sqlstore

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"

	"github.com/goccy/go-json"

	"notify/adapters/keys"
	"notify/adapters/sqlstore/compress"
	"notify/domain"
)

var buyersTable = newTable("payload_buyers", "buyer, entry", "ON CONFLICT DO NOTHING")

type payloadRow struct {
	Erased int64  `db:"erased"`
	Sealed []byte `db:"sealed"`
}

func payloadPlace(entry domain.EntryID) string { return "payload/" + entry.String() }

// packPayload compresses a line of JSON and then, for a webhook, its body byte for byte.
func packPayload(payload *domain.Payload) ([]byte, error) {
	// Escaping would make a text of "<" six times its size.
	plain, err := json.MarshalWithOption(payload, json.DisableHTMLEscape())
	if payload.Webhook != nil {
		plain = slices.Concat(plain, []byte{'\n'}, payload.Webhook.Body)
	}
	return compress.Pack(plain), err
}

// unsealPayload returns what packPayload compressed.
func unsealPayload(key *keys.Key, sealed []byte, entry domain.EntryID) ([]byte, error) {
	packed, err := key.Open(sealed, payloadPlace(entry))
	if err != nil {
		return nil, err
	}
	return compress.Unpack(packed)
}

func unreadablePayload(entry domain.EntryID, cause error) error {
	return fmt.Errorf("the payload of entry %d cannot be read (`notify log verify` tells whether it was altered): %w", entry, cause)
}

func (r payloadRow) open(key *keys.Key, entry domain.EntryID) (domain.Payload, error) {
	var payload domain.Payload
	if r.Erased != 0 || key == nil {
		return payload, domain.ErrErased
	}
	plain, err := unsealPayload(key, r.Sealed, entry)
	if err == nil {
		line, body, _ := bytes.Cut(plain, []byte{'\n'})
		err = json.Unmarshal(line, &payload)
		if payload.Webhook != nil {
			payload.Webhook.Body = body
		}
	}
	if err != nil {
		return payload, unreadablePayload(entry, err)
	}
	return payload, nil
}

// Payload implements app.View.
func (v *view) Payload(entry domain.EntryID) (domain.Payload, error) {
	var stored payloadRow
	err := v.get(&stored, `SELECT p.erased, p.sealed FROM log_payloads p CROSS JOIN log_entries e
		WHERE p.entry = ? AND e.id = p.entry AND e.shop = ? AND e.id > `+logAfterOfShop, int64(entry), v.shopID, v.shopID)
	if errors.Is(err, sql.ErrNoRows) {
		return domain.Payload{}, domain.Errorf(domain.NotFound, "entry %d of this shop has no payload", entry)
	}
	if err != nil {
		return domain.Payload{}, err
	}
	return v.open(stored, entry)
}

// open tries the cached key first: a shop's key changes only if it is erased and made again.
func (v *view) open(stored payloadRow, entry domain.EntryID) (domain.Payload, error) {
	if seen := v.store.cached(v.shopID); seen != nil && seen.key != nil {
		if payload, err := stored.open(seen.key, entry); !errors.Is(err, keys.ErrWrongKey) {
			return payload, err
		}
	}
	row, err := v.row()
	if err != nil {
		return domain.Payload{}, err
	}
	return stored.open(row.key, entry)
}

// tombstone is what an erased payload leaves: proof that Notify, which has the key, erased it.
func (s *Store) tombstone(entry int64) []byte {
	return s.keys.chain.Sum(keys.Record{}.Text("erased").Int(entry))[:sealLength]
}

// PayloadsOf implements privacy.Store. A tag is made with the shop's id, so it finds no other shop's.
func (s *Store) PayloadsOf(ctx context.Context, tags []string) (entries []domain.EntryID, err error) {
	err = s.pool(ctx).selectAll(&entries, `SELECT b.entry FROM `+s.engine.eachText()+` wanted CROSS JOIN payload_buyers b CROSS JOIN log_payloads p
		WHERE b.buyer = wanted.value AND p.entry = b.entry AND p.erased = 0`, s.engine.texts(tags))
	return entries, err
}

// Unerased implements privacy.Store.
func (s *Store) Unerased(ctx context.Context, entries []domain.EntryID) (unerased []domain.EntryID, err error) {
	ids := make([]int64, len(entries))
	for i, entry := range entries {
		ids[i] = int64(entry)
	}
	err = s.pool(ctx).selectAll(&unerased, `SELECT entry FROM log_payloads WHERE `+s.engine.amongInts("entry")+` AND erased = 0`, s.engine.ints(ids))
	return unerased, err
}

func (t *tx) erasePayloads(entries []domain.EntryID) {
	for _, entry := range entries {
		t.batch.do(`UPDATE log_payloads SET erased = 1, sealed = ? WHERE entry = ? AND erased = 0`, t.store.tombstone(int64(entry)), int64(entry))
	}
}
