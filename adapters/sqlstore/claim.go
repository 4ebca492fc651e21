package sqlstore

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"notify/domain"
)

const (
	// leaseTerm is how long a dead process's work lies idle. A live one renews its leases.
	leaseTerm = 10 * time.Second
	// fullGateRecheck finds leases that have run out. A task that ends wakes its gate at once.
	fullGateRecheck = time.Second
	// spareCandidates are read beyond the free places, since some may turn out to be blocked.
	spareCandidates = 8
)

// claims is one transaction's work for the task feed.
type claims struct {
	feed *TaskFeed
	// room is how many more tasks the process can take, and running how many each shop has in it.
	room    int
	running func(shopID string) int
	renew   []domain.Lease

	until    time.Time
	taken    []claimedTask
	nextWake int64
}

type claimedTask struct {
	lease domain.Lease
	luggage
}

// offer is what was read of a gate's due tasks, to fill so many places.
type offer struct {
	places     int
	candidates []candidate
}

type candidate struct {
	ID       int64
	Lane     string
	JoinedAt int64
	Lease    int64
	Behind   bool
}

// renewLeases comes before every claim, so that a process never takes over its own work after an outage.
func (b *batch) renewLeases() {
	c := &b.queue.claims
	if len(c.renew) == 0 {
		return
	}
	ids, tokens := make([]int64, len(c.renew)), make([]int64, len(c.renew))
	for i, lease := range c.renew {
		ids[i], tokens[i] = lease.Task, lease.Token
	}
	engine := b.store.engine
	b.do(`UPDATE tasks SET due_at = ? WHERE `+engine.amongInts("id")+` AND `+engine.amongInts("lease + 0"),
		micros(c.until), engine.ints(ids), engine.ints(tokens))
}

// claim leases due tasks from the gates, longest waiting first, and sets when each should next be looked at.
func (b *batch) claim(gates []gateRow) {
	c, now := &b.queue.claims, micros(b.now)
	slices.SortFunc(gates, func(x, y gateRow) int { return cmp.Or(cmp.Compare(x.WakeAt, y.WakeAt), cmp.Compare(x.Name, y.Name)) })
	takenBy := map[string]int{}
	places := func(gate *gateRow) int {
		if b.shops[gate.Shop].unreadable != nil {
			return 0
		}
		return min(gate.Width-gate.Running, c.room, mostTasksOfShop-c.running(gate.Shop)-takenBy[gate.Shop])
	}
	// All gates are read in one exchange, each as if it were the first to take from the process's room.
	offers := make([]offer, len(gates))
	for i := range gates {
		if gate := &gates[i]; gate.WakeAt <= now && gate.HasDue {
			b.askCandidates(gate.Name, places(gate), &offers[i])
		}
	}
	b.send()

	token := rand.Int64N(math.MaxInt64) + 1
	var taken, blocked []int64
	for i := range gates {
		gate, candidates := &gates[i], offers[i].candidates
		if gate.WakeAt > now || c.room == 0 {
			continue
		}
		if !gate.HasDue {
			gate.WakeAt = gate.NextDue
			continue
		}
		free := min(places(gate), offers[i].places)
		if free <= 0 {
			gate.WakeAt = micros(b.now.Add(fullGateRecheck))
			continue
		}
		gate.WakeAt = gate.NextDue
		before := len(taken)
		for _, task := range candidates {
			if len(taken)-before == free {
				break
			}
			if task.Behind {
				blocked = append(blocked, task.ID)
				continue
			}
			taken = append(taken, task.ID)
			c.taken = append(c.taken, claimedTask{lease: domain.Lease{
				Task: task.ID, Token: token, Shop: gate.Shop, Gate: gate.Name, Lane: task.Lane,
				Joined: fromMicros(task.JoinedAt), Interrupted: task.Lease != 0,
			}})
		}
		count := len(taken) - before
		// More may be due that a limit of this process, or blocked candidates, kept out. The gate goes to the back of the line.
		if count < gate.Width-gate.Running && (count == free || len(candidates) == offers[i].places+spareCandidates) {
			gate.WakeAt = now
		}
		if count > 0 {
			gate.WakeAt = min(gate.WakeAt, micros(c.until))
			c.room -= count
			takenBy[gate.Shop] += count
		}
	}

	engine := b.store.engine
	if len(taken) > 0 {
		b.do(`UPDATE tasks SET lease = ?, due_at = ?, key = NULL WHERE `+engine.amongInts("id"), token, micros(c.until), engine.ints(taken))
		b.askLuggage(taken, c.taken)
	}
	if len(blocked) > 0 {
		b.do(`UPDATE tasks SET blocked = 1 WHERE `+engine.amongInts("id"), engine.ints(blocked))
	}
}

// askCandidates reads a gate's due tasks. One is behind if its lane has an older member or, having stood
// aside, a younger one that is leased. A task whose own lease ran out is never behind, since the others are waiting for it.
func (b *batch) askCandidates(gate string, places int, into *offer) {
	if places <= 0 {
		return
	}
	engine := b.store.engine
	into.places = places
	var task candidate
	b.ask(func(r row) error {
		err := r.Scan(&task.ID, &task.Lane, &task.JoinedAt, &task.Lease, &task.Behind)
		into.candidates = append(into.candidates, task)
		return err
	}, `SELECT id, coalesce(lane, ''), joined_at, coalesce(lease, 0),
			CASE WHEN lease IS NOT NULL THEN FALSE
			WHEN EXISTS (SELECT 1 FROM tasks o`+engine.indexed("tasks_in_lane")+`
				WHERE o.lane = t.lane AND o.id < t.id AND (o.aside = 0 OR o.joined_at <= ?)) THEN TRUE
			WHEN aside = 0 THEN FALSE
			ELSE EXISTS (SELECT 1 FROM tasks o`+engine.indexed("tasks_leased")+`
				WHERE o.lease IS NOT NULL AND o.gate > t.shop || '/' AND o.gate < t.shop || '0' AND o.lane || '' = t.lane) END
		FROM tasks t`+engine.indexed("tasks_due")+` WHERE gate = ? AND blocked = 0 AND due_at <= ? ORDER BY due_at, id LIMIT ?`,
		micros(b.now), gate, micros(b.now), places+spareCandidates)
}

func (q *queueChanges) committed() {
	if q.claims.feed != nil {
		q.claims.feed.accept(q.claims)
	}
}
