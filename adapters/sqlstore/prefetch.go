package sqlstore

import (
	"strconv"

	"notify/domain"
)

// smallPayload is the most bytes that are read along with something else, which bounds a batch's memory.
const smallPayload = 32 << 10

// smallPayloadOf is no join, since PostgreSQL may plan one to read all payloads while there are only a few.
func smallPayloadOf(entry string) string {
	return `(SELECT sealed FROM log_payloads WHERE entry = ` + entry + ` AND erased = 0 AND length(sealed) <= ` + strconv.Itoa(smallPayload) + `)`
}

// readBy names the payload and the key of the order that a command's handler will read. One query
// then fetches those for many commands, where each handler would otherwise make two of its own.
func readBy(command domain.Command) (payload domain.EntryID, order string) {
	switch cmd := command.(type) {
	case domain.ProcessSignal:
		if cmd.Carried {
			payload = cmd.Webhook
		}
		if id := cmd.Signal.OrderID(); id != "" {
			order = orderKey(0, cmd.Source, id).key
		}
	case domain.SendMessage:
		payload = cmd.Outbound
	case domain.FanOut:
		payload = cmd.Plan
	}
	return payload, order
}

// prefetched is what was read for a handler before it asked.
type prefetched struct {
	// payloads are sealed. One that is large or erased is nil.
	payloads map[domain.EntryID][]byte
	orders   map[shopOrder]orderRow
}

// handlerView answers from what was prefetched where it can. Its shop is the latest that this
// process has seen, which spares a query; a change that rests on an outdated one conflicts.
type handlerView struct {
	*view
	prefetched
}

func (v handlerView) Shop() (*domain.Shop, error) {
	if shop := v.store.CachedShop(v.shopID); shop != nil {
		return shop, nil
	}
	return v.view.Shop()
}

func (v handlerView) Payload(entry domain.EntryID) (domain.Payload, error) {
	if sealed := v.payloads[entry]; sealed != nil {
		return v.open(payloadRow{Sealed: sealed}, entry)
	}
	return v.view.Payload(entry)
}

func (v handlerView) Order(source, id string) (domain.KnownOrder, error) {
	if row, known := v.orders[orderOf(v.shopID, source, id)]; known {
		return row.decode()
	}
	return v.view.Order(source, id)
}

// askJobs reads the jobs of the tasks that were just claimed, with what their handlers will read.
func (b *batch) askJobs(ids []int64, tasks []claimedTask) {
	byID := make(map[int64]*claimedTask, len(tasks))
	for i := range tasks {
		byID[tasks[i].lease.Task] = &tasks[i]
	}
	engine := b.store.engine
	b.ask(func(r row) error {
		var id, payload int64
		var job, sealed []byte
		var key string
		var order orderRow
		if err := order.scan(r, &id, &job, &payload, &sealed, &key); err != nil {
			return err
		}
		task := byID[id]
		task.job = job
		if sealed != nil {
			put(&task.payloads, domain.EntryID(payload), sealed)
		}
		if key != "" {
			put(&task.orders, shopOrder{task.lease.ShopID, key}, order)
		}
		return nil
	}, `SELECT t.id, t.job, coalesce(t.payload, 0), `+smallPayloadOf("t.payload")+`, coalesce(t.order_key, ''), `+orderColumns(engine)+`
		FROM tasks t LEFT JOIN orders o ON o.generation = (SELECT generation FROM shops WHERE id = t.shop) AND o.key = t.order_key
		WHERE `+engine.amongInts("t.id"), engine.ints(ids))
}
