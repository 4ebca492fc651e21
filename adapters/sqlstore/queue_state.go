package sqlstore

import (
	"maps"
	"slices"
	"strconv"
	"time"

	"notify/domain"
)

// narrowWidth is how many tasks a queue runs at once at the least. Each task that ends widens
// it by one and a failure halves it, so only a resource that answers gets many workers.
const narrowWidth = 2

var (
	never       = micros(domain.Never)
	queuesTable = newTable("gates", "name, shop, pool, tier, width, full_width, shut_until, shut_at, wake_at", `ON CONFLICT (name) DO UPDATE SET
		pool = excluded.pool, tier = excluded.tier, width = excluded.width, full_width = excluded.full_width,
		shut_until = excluded.shut_until, shut_at = excluded.shut_at, wake_at = excluded.wake_at`)
)

var priorities = [...]domain.Priority{domain.Urgent, domain.Live, domain.Bulk}

// firstDue selects, for the queue g, when its first task of a priority that meets the condition is due.
func firstDue(engine engine, priority domain.Priority, condition string) string {
	return `coalesce((SELECT min(due_at) FROM tasks` + engine.indexed("tasks_due") + ` WHERE gate = g.name AND blocked = 0 AND priority = ` +
		strconv.Itoa(int(priority)) + condition + `), ` + strconv.FormatInt(never, 10) + `)`
}

type queueRow struct {
	Name string
	Shop string
	line
	Width     int
	FullWidth int
	ShutUntil int64
	ShutAt    int64
	WakeAt    int64
	// Running counts the leases that have not run out.
	Running int
	// NextDue is the earliest due time that is still to come.
	NextDue int64
	// Due says which of the priorities have a task that is due.
	Due [len(priorities)]bool
	// Backlog says that one was due before this transaction.
	Backlog bool
}

func (g *queueRow) hasDue() bool { return slices.Contains(g.Due[:], true) }

// queueChange is all that a transaction did to one queue.
type queueChange struct {
	shop string
	// wakeAt is the earliest due time of all, and nextDue of those still to come.
	wakeAt, nextDue   int64
	shutUntil, shutAt int64
	// added is the queue as a task that was added describes it.
	added          *domain.Queue
	ended          int
	failed, opened bool
}

// shut takes the reading of the clock that the time was counted from.
func (c *queueChange) shut(until time.Time, written int64) {
	if micros(until) > c.shutUntil {
		c.shutUntil, c.shutAt = micros(until), written
	}
}

func (b *batch) touch(shopID, queue string, wakeAt int64) *queueChange {
	change := b.tasks.queues[queue]
	if change == nil {
		change = &queueChange{shop: shopID, wakeAt: never, nextDue: never}
		put(&b.tasks.queues, queue, change)
	}
	// No earlier than now, so that a queue cannot get ahead of those that already wait.
	change.wakeAt = min(change.wakeAt, max(wakeAt, micros(b.now)))
	if wakeAt > micros(b.now) {
		change.nextDue = min(change.nextDue, wakeAt)
	}
	return change
}

func (g *queueRow) apply(change *queueChange) {
	if added := change.added; added != nil {
		// A queue that was narrowed to work through its tasks in order stays so until it has.
		if width := max(added.Width, 1); width < g.FullWidth || g.FullWidth == 0 || !g.Backlog && g.Running == 0 {
			g.FullWidth = width
		}
		g.Pool = added.Pool
		if added.First {
			g.Tier = firstTier
		}
	}
	g.Tier = g.tierAfter(change)
	g.Width += change.ended
	if change.failed {
		g.Width /= 2
	}
	g.Width = min(max(g.Width, narrowWidth), g.FullWidth)
	if change.opened {
		g.ShutUntil = 0
	}
	if change.shutUntil > g.ShutUntil {
		g.ShutUntil, g.ShutAt = change.shutUntil, change.shutAt
	}
	g.WakeAt = max(min(g.WakeAt, change.wakeAt), g.ShutUntil)
}

// updateQueues writes the queues that the transaction touched. If this process works on tasks,
// it also claims those that are due, which spares each of them a commit of its own.
func (b *batch) updateQueues() {
	q, feed := &b.tasks, b.store.tasks.Load()
	if feed != nil {
		q.claims = feed.openClaims(b.now, q.completed)
		b.renewLeases()
		b.uncrowd(q.claims.freed)
	}
	before := b.readQueues()
	b.writeEntries()
	if b.broken != nil {
		return
	}
	queues := slices.Collect(maps.Values(before))
	for name, change := range q.queues {
		if _, known := before[name]; !known && change.added != nil {
			queues = append(queues, queueRow{Name: name, Shop: change.shop, WakeAt: never, NextDue: change.nextDue, Due: [...]bool{true, true, true}})
		}
	}
	for i := range queues {
		if change := q.queues[queues[i].Name]; change != nil {
			queues[i].apply(change)
		}
	}
	if feed != nil {
		b.claim(queues)
	} else {
		b.send()
	}
	q.claims.nextWake = never
	for _, queue := range queues {
		q.claims.nextWake = min(q.claims.nextWake, queue.WakeAt)
		if queue != before[queue.Name] {
			b.insert(queuesTable, queue.Name, queue.Shop, queue.Pool, int64(queue.Tier), int64(queue.Width), int64(queue.FullWidth),
				queue.ShutUntil, queue.ShutAt, queue.WakeAt)
		}
	}
	b.stage()
}

// readQueues reads the queues that were touched and those that have waited longest, as a rule in the exchange that has the jobs' writes.
func (b *batch) readQueues() map[string]queueRow {
	var due []queueRow
	if c := &b.tasks.claims; c.room > 0 {
		query, args := dueQueuesQuery(c.pools.openLines(), micros(b.now))
		b.ask(func(r row) error {
			var queue queueRow
			err := r.Scan(&queue.Name, &queue.Shop)
			due = append(due, queue)
			return err
		}, query, args...)
	}
	queues, touched := map[string]queueRow{}, slices.Sorted(maps.Keys(b.tasks.queues))
	b.askQueues(touched, queues)
	b.send()

	// A lane that was freed may have touched further queues.
	further := slices.DeleteFunc(slices.AppendSeq(b.lockQueues(due), maps.Keys(b.tasks.queues)), func(name string) bool {
		_, asked := slices.BinarySearch(touched, name)
		return asked
	})
	b.askQueues(further, queues)
	b.send()
	return queues
}

func (b *batch) askQueues(names []string, into map[string]queueRow) {
	if len(names) == 0 {
		return
	}
	engine, now := b.store.engine, micros(b.now)
	query := `SELECT name, shop, pool, tier, width, full_width, shut_until, shut_at, wake_at,
		(SELECT count(*) FROM tasks` + engine.indexed("tasks_leased") + ` WHERE gate = g.name AND lease IS NOT NULL AND due_at > ?)`
	for _, priority := range priorities {
		query += `, ` + firstDue(engine, priority, ``) + `, ` + firstDue(engine, priority, ` AND due_at > ?`)
	}
	b.ask(func(r row) error {
		g := queueRow{NextDue: never}
		var first, next [len(priorities)]int64
		err := r.Scan(&g.Name, &g.Shop, &g.Pool, &g.Tier, &g.Width, &g.FullWidth, &g.ShutUntil, &g.ShutAt, &g.WakeAt, &g.Running,
			&first[0], &next[0], &first[1], &next[1], &first[2], &next[2])
		for i := range priorities {
			g.Due[i], g.NextDue = first[i] <= now, min(g.NextDue, next[i])
			g.Backlog = g.Backlog || first[i] < now
		}
		into[g.Name] = g
		return err
	}, query+` FROM gates g WHERE `+engine.amongTexts("name"), now, now, now, now, engine.texts(names))
}

// lockQueues returns the names of the queues whose shops no other node is busy with.
func (b *batch) lockQueues(due []queueRow) []string {
	var unlocked, names []string
	for _, queue := range due {
		if b.shops[queue.Shop] == nil && !slices.Contains(unlocked, queue.Shop) {
			unlocked = append(unlocked, queue.Shop)
		}
	}
	if len(unlocked) > 0 {
		locked, err := b.store.engine.tryLock(b, unlocked)
		if err != nil || b.readShops(locked) != nil {
			return nil
		}
	}
	for _, queue := range due {
		if b.shops[queue.Shop] != nil {
			names = append(names, queue.Name)
		}
	}
	return names
}
