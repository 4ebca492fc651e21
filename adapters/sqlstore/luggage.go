package sqlstore

import (
	"context"
	"strconv"

	"notify/domain"
)

// prefetched is a claimed task's job with what the job will read. One query fetches it for
// all of a claim's tasks, where each worker would otherwise make two of its own.
type prefetched struct {
	Shop    string
	Job     []byte
	Payload int64
	// Sealed is nil if the payload is large or erased.
	Sealed []byte
	// The order cannot change meanwhile, since the task has its lane.
	OrderKey string
	orderRow
}

type prefetchedKey struct{}

func (l prefetched) carriedIn(ctx context.Context) context.Context {
	return context.WithValue(ctx, prefetchedKey{}, &l)
}

func (b *batch) askPrefetched(ids []int64, tasks []claimedTask) {
	byID := make(map[int64]*claimedTask, len(tasks))
	for i := range tasks {
		byID[tasks[i].lease.Task] = &tasks[i]
	}
	engine := b.store.engine
	var id int64
	var l prefetched
	b.ask(func(r row) error {
		if err := r.Scan(&id, &l.Job, &l.Payload, &l.OrderKey, &l.Sealed, &l.State, &l.Detail, &l.PlacedAt, &l.Holder, &l.Heard); err != nil {
			return err
		}
		l.Shop = byID[id].lease.Shop
		byID[id].prefetched = l
		return nil
	}, `SELECT t.id, t.job, coalesce(t.payload, 0), coalesce(t.order_key, ''), `+smallPayloadOf("t.payload")+`, `+orderColumns+`
		FROM tasks t LEFT JOIN orders o ON o.generation = (SELECT generation FROM shops WHERE id = t.shop) AND o.key = t.order_key
		WHERE `+engine.amongInts("t.id"), engine.ints(ids))
}

// smallPayload is the most bytes that are read along with something else, which bounds a batch's memory.
const smallPayload = 32 << 10

// smallPayloadOf is no join, since PostgreSQL may plan one to read all payloads while there are only a few.
func smallPayloadOf(entry string) string {
	return `(SELECT sealed FROM log_payloads WHERE entry = ` + entry + ` AND erased = 0 AND length(sealed) <= ` + strconv.Itoa(smallPayload) + `)`
}

// prefetchedView answers from luggage where it can.
type prefetchedView struct {
	*view
	carried *prefetched
}

func (v prefetchedView) Payload(entry domain.EntryID) (domain.Payload, error) {
	if int64(entry) == v.carried.Payload && v.carried.Sealed != nil {
		return v.open(payloadRow{Sealed: v.carried.Sealed}, entry)
	}
	return v.view.Payload(entry)
}

func (v prefetchedView) Order(source, id string) (domain.KnownOrder, error) {
	if orderKey(0, source, id).key == v.carried.OrderKey {
		return v.carried.decode()
	}
	return v.view.Order(source, id)
}
