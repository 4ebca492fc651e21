package sqlstore

import (
	"context"
)

// Scrub removes what was just erased or replaced from where the engine keeps old pages.
func (s *Store) Scrub(ctx context.Context) error { return storage(s.engine.scrub(ctx, s.db)) }

// ForgetErasedBuyers deletes the hashes that tied erased payloads to their buyers, with which a holder of
// the key could still test whether an address had placed an order. It reads through all such hashes,
// because an index by entry would cost every webhook a write.
func (s *Store) ForgetErasedBuyers(ctx context.Context) error {
	const tagsPerRead = 500
	type tag struct {
		Buyer  string `db:"buyer"`
		Entry  int64  `db:"entry"`
		Erased int64  `db:"erased"`
	}
	for last, more := (tag{}), true; more; {
		var tags []tag
		err := s.pool(ctx).selectAll(&tags, `SELECT buyer, entry, coalesce((SELECT erased FROM log_payloads p WHERE p.entry = b.entry), 1) AS erased
			FROM payload_buyers b WHERE (buyer, entry) > (?, ?) ORDER BY buyer, entry LIMIT ?`, last.Buyer, last.Entry, tagsPerRead)
		if err != nil {
			return err
		}
		more = len(tags) == tagsPerRead
		erased := map[string][]int64{}
		for _, last = range tags {
			if last.Erased != 0 {
				erased[last.Buyer] = append(erased[last.Buyer], last.Entry)
			}
		}
		if len(erased) == 0 {
			continue
		}
		err = s.submitPatiently(ctx, job{run: func(b *batch) error {
			for buyer, entries := range erased {
				b.do(`DELETE FROM payload_buyers WHERE buyer = ? AND `+s.engine.amongInts("entry"), buyer, s.engine.ints(entries))
			}
			return nil
		}})
		if err != nil {
			return err
		}
		s.engine.rest()
	}
	return nil
}
