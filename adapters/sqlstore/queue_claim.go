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
	// fullShopRecheck is when to look again at a queue whose shop has all the tasks that it may have in one process.
	fullShopRecheck = time.Second
	// twinSpan is how far apart a mass event and its single twins can arrive.
	twinSpan = 2 * time.Minute
	// spareCandidates are read beyond the free places, since some may turn out to be blocked.
	spareCandidates = 8
)

// claims is one transaction's work for the task feed.
type claims struct {
	feed *TaskFeed
	// room is how many more tasks the process can take, and running how many each shop has in it.
	room      int
	running   func(shopID string) int
	pools     poolRoom
	renew     []domain.Lease
	completed []domain.Lease
	// freed are the seats that the completed tasks had.
	freed []seat

	until    time.Time
	taken    []claimedTask
	nextWake int64
}

type claimedTask struct {
	lease domain.Lease
	seat  seat
	job   []byte
	prefetched
}

// offer is what was read of a queue's due tasks of each priority, to fill so many places.
type offer struct {
	places     int
	candidates [len(priorities)][]candidate
}

type candidate struct {
	ID       int64
	Lane     string
	JoinedAt int64
	Lease    int64
	Turn     laneTurn
}

// laneTurn is how a due task stands in its lane.
type laneTurn int

const (
	ownTurn laneTurn = iota
	behind
	// behindSlower means that a task ahead has a lower priority, and has to be hurried.
	behindSlower
)

// renewLeases comes before every claim, so that a process never takes over its own work after an outage.
func (b *batch) renewLeases() {
	c := &b.tasks.claims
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

// claiming is one claim's progress through the queues.
type claiming struct {
	*batch
	*claims
	token           int64
	takenBy         map[string]int
	leased, blocked []int64
}

// claim leases due tasks from the queues, longest waiting first, and sets when each should next be looked at.
func (b *batch) claim(queues []queueRow) {
	c := claiming{batch: b, claims: &b.tasks.claims, token: rand.Int64N(math.MaxInt64) + 1, takenBy: map[string]int{}}
	now := micros(b.now)
	slices.SortFunc(queues, func(x, y queueRow) int {
		return cmp.Or(cmp.Compare(min(x.Tier, usualTier), min(y.Tier, usualTier)), cmp.Compare(x.WakeAt, y.WakeAt), cmp.Compare(x.Name, y.Name))
	})
	// All queues are read in one exchange, each as if it were the first to take from the process's room.
	offers := make([]offer, len(queues))
	for i := range queues {
		if queue := &queues[i]; queue.WakeAt <= now {
			offers[i].places = c.places(queue)
			b.askCandidates(queue, &offers[i])
		}
	}
	b.send()
	for i := range queues {
		if queue := &queues[i]; queue.WakeAt <= now && c.room > 0 {
			queue.WakeAt = c.serve(queue, offers[i])
		}
	}

	engine := b.store.engine
	if len(c.leased) > 0 {
		b.do(`UPDATE tasks SET lease = ?, due_at = ?, key = NULL WHERE `+engine.amongInts("id"), c.token, micros(c.until), engine.ints(c.leased))
		b.askJobs(c.leased, c.taken)
	}
	if len(c.blocked) > 0 {
		b.do(`UPDATE tasks SET blocked = 1 WHERE `+engine.amongInts("id"), engine.ints(c.blocked))
	}
}

func (c *claiming) places(queue *queueRow) int {
	if c.shops[queue.Shop].unreadable != nil {
		return 0
	}
	return min(queue.Width-queue.Running, c.room, c.pools.places(queue), maxTasksOfShop-c.running(queue.Shop)-c.takenBy[queue.Shop])
}

// serve leases what it can of a queue's offer, and returns when to look at the queue again.
func (c *claiming) serve(queue *queueRow, offered offer) int64 {
	free := min(c.places(queue), offered.places)
	switch {
	case !queue.hasDue():
		return queue.NextDue
	case free <= 0 && queue.Running > 0:
		return queue.NextDue // a task that ends wakes its queue, and this is no later than its lease's end
	case c.pools.places(queue) <= 0 && c.pools.full(queue):
		return queue.WakeAt // it keeps its place in the pool's line
	case c.pools.places(queue) <= 0 && queue.Tier != firstTier:
		queue.Tier = crowdedTier
		return queue.WakeAt
	case free <= 0:
		return micros(c.now.Add(fullShopRecheck))
	}
	wake, more := queue.NextDue, false
	for i, candidates := range offered.candidates {
		for _, task := range candidates {
			if free == 0 {
				break
			}
			if task.Turn == ownTurn {
				c.lease(queue, task, priorities[i])
				free, wake = free-1, min(wake, micros(c.until))
				continue
			}
			c.blocked = append(c.blocked, task.ID)
			if task.Turn == behindSlower {
				c.do(`UPDATE tasks`+c.store.engine.indexed("tasks_in_lane")+` SET priority = ? WHERE lane = ? AND id < ? AND priority + 0 > ?`,
					int64(priorities[i]), task.Lane, task.ID, int64(priorities[i]))
				more = true
			}
		}
		// A lower priority waits while this one may have tasks that were not read.
		more = more || free == 0 || len(candidates) == offered.places+spareCandidates
		if more {
			break
		}
	}
	if more && queue.Running < queue.Width {
		return micros(c.now) // the queue goes to the back of the line
	}
	return wake
}

func (c *claiming) lease(queue *queueRow, task candidate, priority domain.Priority) {
	taken := queue.seat()
	c.leased = append(c.leased, task.ID)
	c.taken = append(c.taken, claimedTask{seat: taken, lease: domain.Lease{
		Task: task.ID, Token: c.token, ShopID: queue.Shop, Queue: queue.Name, Lane: task.Lane, Priority: priority,
		Joined: fromMicros(min(task.JoinedAt, micros(c.now))), Claimed: c.now, Interrupted: task.Lease != 0,
	}})
	c.pools.take(taken)
	c.takenBy[queue.Shop]++
	c.room--
	queue.Running++
}

// askCandidates reads a queue's due tasks. One is behind if its lane has an older member or, having yielded
// its lane, a younger one that is leased. A task whose own lease ran out is never behind, since the others are waiting for it.
// It does not hurry a bulk task if it looks like that one's twin: the first of its kind to follow it, soon, and not alone in the shop.
func (b *batch) askCandidates(queue *queueRow, into *offer) {
	engine, now := b.store.engine, micros(b.now)
	for i, priority := range priorities {
		if !queue.Due[i] || into.places <= 0 {
			continue
		}
		ahead := `SELECT 1 FROM tasks o` + engine.indexed("tasks_in_lane") + ` WHERE o.lane = t.lane AND o.id < t.id`
		var task candidate
		b.ask(func(r row) error {
			err := r.Scan(&task.ID, &task.Lane, &task.JoinedAt, &task.Lease, (*int)(&task.Turn))
			into.candidates[i] = append(into.candidates[i], task)
			return err
		}, `SELECT id, coalesce(lane, ''), joined_at, coalesce(lease, 0), CASE
				WHEN lease IS NOT NULL THEN 0
				WHEN EXISTS (`+ahead+` AND (o.aside = 0 OR o.joined_at <= ?)) THEN CASE
					WHEN NOT EXISTS (`+ahead+` AND o.priority + 0 > t.priority) THEN 1
					WHEN (SELECT count(*) FROM (`+ahead+` AND o.twin = t.twin AND o.joined_at > t.joined_at - ? LIMIT 2) AS alike) <> 1 THEN 2
					WHEN EXISTS (SELECT 1 FROM tasks o`+engine.indexed("tasks_twins")+` WHERE o.twin IS NOT NULL AND o.priority <> 1
						AND o.twin > t.shop || '/' AND o.twin < t.shop || '0' AND o.id <> t.id) THEN 1
					ELSE 2 END
				WHEN aside = 0 THEN 0
				WHEN EXISTS (SELECT 1 FROM tasks o`+engine.indexed("tasks_leased")+`
					WHERE o.lease IS NOT NULL AND o.gate > t.shop || '/' AND o.gate < t.shop || '0' AND o.lane || '' = t.lane) THEN 1
				ELSE 0 END
			FROM tasks t`+engine.indexed("tasks_due")+` WHERE gate = ? AND blocked = 0 AND priority = ? + 0 AND due_at <= ? ORDER BY due_at, id LIMIT ?`,
			now, twinSpan.Microseconds(), queue.Name, int64(priority), now, into.places+spareCandidates)
	}
}

func (q *taskChanges) committed() {
	if q.claims.feed != nil {
		q.claims.feed.accept(q.claims)
	}
}
