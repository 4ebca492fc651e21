package sqlstore

import (
	"context"
	"database/sql"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"math"

	"notify/adapters/keys"
	"notify/domain"
)

// linkSize is the most entries that one link of the chain covers.
const linkSize = 2000

// link is a row of log_chain. Its position is that of its last member.
type link struct {
	position
	Number  int64  `db:"link"`
	Members []byte `db:"members"`
	Head    []byte `db:"head"`
}

const linkColumns = `link, epoch, txid, entry, members, head`

// origin comes before the first link, and before any entry that could be inserted.
var origin = link{position: position{Epoch: math.MinInt64, Txid: math.MinInt64, Entry: math.MinInt64}}

func (l link) head() domain.Head {
	return domain.Head{Link: l.Number, Hash: hex.EncodeToString(l.Head)}
}

// member is what a link needs of an entry.
type member struct {
	position
	Seal []byte `db:"seal"`
}

// forging builds the link that follows another.
type forging struct {
	link
	record keys.Record
	lastID int64
}

func follow(previous link) *forging {
	number := previous.Number + 1
	return &forging{link: link{Number: number}, record: keys.Record{}.Text("link").Int(number).Bytes(previous.Head)}
}

// add takes the next entry. Members lists the ids, as differences, so that a missing one can be named.
func (f *forging) add(entry member) {
	f.record = f.record.Int(entry.Entry).Bytes(entry.Seal)
	f.Members = binary.AppendVarint(f.Members, entry.Entry-f.lastID)
	f.lastID, f.position = entry.Entry, entry.position
}

func (f *forging) close(key *keys.Key) link {
	f.Head = key.Sum(f.record)
	return f.link
}

func (l link) memberIDs() []int64 {
	var ids []int64
	var id int64
	for rest := l.Members; len(rest) > 0; {
		difference, length := binary.Varint(rest)
		if length <= 0 {
			break
		}
		id += difference
		ids, rest = append(ids, id), rest[length:]
	}
	return ids
}

func lastLink(r reader) (link, error) {
	var last link
	err := r.get(&last, `SELECT `+linkColumns+` FROM log_chain ORDER BY link DESC LIMIT 1`)
	if errors.Is(err, sql.ErrNoRows) {
		return origin, nil
	}
	return last, err
}

// ExtendChain links the entries that are not yet in the chain, and returns its head. Any node may
// call it at any time: of two that forge the same link, one's is kept and the other reads on from it.
func (s *Store) ExtendChain(ctx context.Context) (domain.Head, error) {
	for more := true; ; {
		last, err := lastLink(s.pool(ctx))
		if err != nil || !more {
			return last.head(), err
		}
		beyond, args := s.engine.beyond(last.position)
		var entries []member
		err = s.pool(ctx).selectAll(&entries, `SELECT e.id AS entry, e.epoch, e.txid, e.seal FROM log_entries e
			WHERE `+beyond+` AND `+s.engine.final()+` ORDER BY `+s.engine.logOrder()+` LIMIT ?`, append(args, linkSize)...)
		if err != nil || len(entries) == 0 {
			return last.head(), err
		}
		forged := follow(last)
		for _, entry := range entries {
			forged.add(entry)
		}
		next := forged.close(s.keys.chain)
		inserted, err := s.execAlone(ctx, `INSERT INTO log_chain (`+linkColumns+`) VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
			next.Number, next.Epoch, next.Txid, next.Entry, next.Members, next.Head)
		if err != nil {
			return last.head(), err
		}
		more = len(entries) == linkSize || inserted == 0
	}
}
