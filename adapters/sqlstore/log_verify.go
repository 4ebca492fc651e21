package sqlstore

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"slices"
	"strings"

	"notify/domain"
)

// verifier walks the log once. Its memory grows with the number of shops only.
type verifier struct {
	store    *Store
	ctx      context.Context
	progress func(entries int)
	entries  int64
	// lastOf is each shop's latest entry so far.
	lastOf map[string]int64
}

type provedRow struct {
	entryRow
	Erased *int64 `db:"erased"`
	Sealed []byte `db:"sealed"`
	Typed  bool   `db:"typed"`
}

// wellTyped finds what a seal cannot: SQLite takes the same bytes as another type, which hides the row from queries.
const wellTyped = `e.shop = CAST(e.shop AS TEXT) AND e.type = CAST(e.type AS TEXT) AND e.subject = CAST(e.subject AS TEXT)
	AND e.event = CAST(e.event AS TEXT) AND e.via = CAST(e.via AS TEXT) AND e.trace = CAST(e.trace AS BIGINT)`

func altered(format string, args ...any) error {
	return domain.Errorf(domain.Conflict, "the log has been altered: "+format, args...)
}

// Verify checks every entry, payload and link, and fails with the first that someone without the key
// has changed, removed, inserted or moved. An earlier head, if given, must be part of the chain.
func (s *Store) Verify(ctx context.Context, earlier domain.Head, progress func(entries int)) (domain.Verified, error) {
	const linksPerRead = 100
	v := &verifier{store: s, ctx: ctx, progress: progress, lastOf: map[string]int64{}}
	last := origin
	for more := true; more; {
		var links []link
		err := s.pool(ctx).selectAll(&links, `SELECT `+linkColumns+` FROM log_chain WHERE link > ? ORDER BY link LIMIT ?`, last.Number, linksPerRead)
		if err != nil {
			return domain.Verified{}, err
		}
		for _, next := range links {
			if err := v.checkLink(last, next); err != nil {
				return domain.Verified{}, err
			}
			last = next
			if last.Number == earlier.Link && last.head() != earlier {
				return domain.Verified{}, altered("it does not lead to the earlier head; it was cut at or before entry %d and has grown again", last.Entry)
			}
		}
		more = len(links) == linksPerRead
	}
	// The newest entries are in no link yet. Their seals, and each one's reference to the one before, vouch for them.
	if err := v.walk(last.position, nil, v.checkEntry); err != nil {
		return domain.Verified{}, err
	}
	if last.Number < earlier.Link {
		return domain.Verified{}, altered("its tail was cut off: the earlier head is link %d, and the chain ends at link %d, entry %d",
			earlier.Link, last.Number, max(last.Entry, 0))
	}
	head, err := s.ExtendChain(ctx)
	if err != nil {
		s.config.Log.Warn("the head does not cover the newest entries, since the chain cannot be extended", "error", err)
		head = last.head()
	}
	return domain.Verified{Entries: v.entries, Head: head}, nil
}

func (v *verifier) checkLink(previous, stored link) error {
	expected := stored.memberIDs()
	if stored.Number != previous.Number+1 || len(expected) == 0 {
		return altered("link %d of the chain, which follows entry %d, was removed or emptied", previous.Number+1, max(previous.Entry, 0))
	}
	first, forged := expected[0], follow(previous)
	err := v.walk(previous.position, &stored.position, func(row *provedRow) error {
		switch {
		case len(expected) > 0 && row.ID == expected[0]:
			expected = expected[1:]
		case slices.Contains(expected, row.ID):
			return altered("entry %d was removed or moved", expected[0])
		case len(expected) > 0:
			return altered("entry %d was inserted or moved, where entry %d should be", row.ID, expected[0])
		default:
			return altered("entry %d was inserted or moved", row.ID)
		}
		forged.add(member{position: row.position(), Seal: row.Seal})
		return v.checkEntry(row)
	})
	switch {
	case err != nil:
		return err
	case len(expected) > 0:
		return altered("entry %d was removed or moved", expected[0])
	case !hmac.Equal(forged.close(v.store.keys.chain).Head, stored.Head) || forged.position != stored.position || !bytes.Equal(forged.Members, stored.Members):
		return altered("link %d of the chain, over entries %d to %d, was changed", stored.Number, first, stored.Entry)
	}
	return nil
}

func (v *verifier) checkEntry(row *provedRow) error {
	if !row.Typed || !hmac.Equal(row.sealWith(v.store.keys.chain), row.Seal) {
		return altered("entry %d was changed, moved or inserted", row.ID)
	}
	if row.Follows != v.lastOf[row.Shop] {
		return altered("entry %d was removed or moved; entry %d should follow it", row.Follows, row.ID)
	}
	v.lastOf[row.Shop] = row.ID
	// Format 1 kept the whole digest.
	digest := sha256.Sum256(row.Sealed)
	intact := len(row.Digest) >= sealLength && bytes.HasPrefix(digest[:], row.Digest)
	switch {
	case row.Erased == nil && row.Digest == nil:
	case row.Erased == nil:
		return altered("the payload of entry %d was removed", row.ID)
	case *row.Erased != 0 && !hmac.Equal(row.Sealed, v.store.tombstone(row.ID)), *row.Erased == 0 && !intact:
		return altered("the payload of entry %d was changed", row.ID)
	}
	return nil
}

// walk streams the entries after one position and up to another, if there is one, in one snapshot.
func (v *verifier) walk(after position, upTo *position, check func(*provedRow) error) error {
	engine := v.store.engine
	where, args := engine.beyond(after)
	if upTo != nil {
		condition, more := engine.upTo(*upTo)
		where, args = where+` AND `+condition, append(args, more...)
	}
	rows, err := v.store.readers.query(v.ctx, `SELECT e.`+strings.ReplaceAll(entryColumns, ", ", ", e.")+`, p.erased, p.sealed, `+wellTyped+` AS typed
		FROM log_entries e LEFT JOIN log_payloads p ON p.entry = e.id WHERE `+where+` ORDER BY `+engine.logOrder(), args...)
	if err != nil {
		return storage(err)
	}
	defer rows.Close()
	for rows.Next() {
		var row provedRow
		if err := rows.StructScan(&row); err != nil {
			return altered("entry %d was changed and cannot be read", row.ID)
		}
		if err := check(&row); err != nil {
			return err
		}
		v.entries++
		v.progress(1)
	}
	return storage(rows.Err())
}
