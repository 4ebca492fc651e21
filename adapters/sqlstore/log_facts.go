package sqlstore

import (
	"bytes"
	"fmt"

	"notify/adapters/sqlstore/compress"
	"notify/domain"
)

// faultKey is what the index log_to_watch looks for in an entry's facts.
const faultKey = `"fault":`

// setFacts packs a fact's JSON, unless an index has to look into it.
func (r *entryRow) setFacts(encoded []byte) {
	if bytes.Contains(encoded, []byte(faultKey)) {
		r.Facts = string(encoded)
	} else {
		r.Packed = compress.Pack(encoded)
	}
}

// readColumns are those that decode needs.
const readColumns = `e.id, e.shop, e.type, e.at, e.trace, e.subject, e.facts, e.packed`

func (r *entryRow) decode() (domain.Entry, error) {
	fact, err := decodeFact(domain.EntryType(r.Type), r.storedFacts())
	if err != nil {
		err = fmt.Errorf("entry %d cannot be read (`notify log verify` tells whether it was altered): %w", r.ID, err)
	}
	return domain.Entry{
		ID: domain.EntryID(r.ID), Shop: r.Shop, At: fromMicros(r.At), Trace: domain.EntryID(r.Trace),
		Subject: r.Subject, By: domain.Actor{Via: domain.Via(r.Via)}, Fact: fact,
	}, err
}

// storedFacts are packed or plain, as the entry has them.
func (r *entryRow) storedFacts() []byte {
	if r.Packed != nil {
		return r.Packed
	}
	return []byte(r.Facts)
}

// storedFactsOf selects the same of an entry that a projection refers to.
func storedFactsOf(e engine, entry string) string {
	return `(SELECT coalesce(packed, ` + e.bytesOf("facts") + `) FROM log_entries WHERE id = ` + entry + `)`
}

func decodeFact(entryType domain.EntryType, stored []byte) (domain.Fact, error) {
	encoded, err := compress.Unpack(stored)
	if err != nil {
		return nil, err
	}
	return domain.DecodeFact(entryType, encoded)
}

func decodeAs[F domain.Fact](stored []byte) (fact F, err error) {
	decoded, err := decodeFact(fact.Type(), stored)
	fact, _ = decoded.(F)
	return fact, err
}
