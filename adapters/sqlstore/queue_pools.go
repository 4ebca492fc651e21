package sqlstore

import (
	"math"
	"slices"
	"strings"

	"notify/domain"
)

// The tiers of a pool's queues.
const (
	firstTier = iota - 1
	usualTier
	// A queue is failing from a task's failure until one ends well.
	failingTier
	// A queue is crowded while its shop has a seat through another queue, and only reserved ones are free.
	crowdedTier
)

// queuesPerLook is the most waiting queues of one line that a claim reads.
const queuesPerLook = 128

// line is where a queue waits for its turn. A claim reads only the lines that this process has
// a connection for, so queues that wait for one cost neither reads nor writes.
type line struct {
	Pool string
	Tier int
}

func (l line) tierAfter(change *queueChange) int {
	switch {
	case l.Pool == "":
		return usualTier
	case l.Tier == firstTier:
		return firstTier
	case change.failed:
		return failingTier
	case change.ended > 0:
		return usualTier
	}
	return l.Tier
}

// seat is a task's place in a pool.
type seat struct {
	pool, shop string
	failing    bool
}

// poolRoom is how many more tasks of each pool a process can take.
type poolRoom []poolSeats

// poolSeats keeps the reserve for shops that have no seat. Failing queues together take no more than the rest.
type poolSeats struct {
	domain.Pool
	free, failing int
	seated        map[string]bool
}

func newPoolRoom(pools []domain.Pool) poolRoom {
	room := make(poolRoom, len(pools))
	for i, pool := range pools {
		room[i] = poolSeats{Pool: pool, free: pool.Size}
	}
	return room
}

func (r poolRoom) find(name string) *poolSeats {
	if i := slices.IndexFunc(r, func(pool poolSeats) bool { return pool.Name == name }); i >= 0 {
		return &r[i]
	}
	return nil
}

func (r poolRoom) take(taken seat) {
	if pool := r.find(taken.pool); pool != nil {
		pool.free--
		pool.failing += int(flag(taken.failing))
		put(&pool.seated, taken.shop, true)
	}
}

func (p *poolSeats) unreserved() int { return max(p.free-p.Reserved, 0) }
func (p *poolSeats) forFailing() int { return p.Size - p.Reserved - p.failing }

// places is how many more tasks of a queue there are seats for.
func (r poolRoom) places(queue *queueRow) int {
	pool := r.find(queue.Pool)
	if pool == nil {
		return math.MaxInt
	}
	places := pool.unreserved()
	if !pool.seated[queue.Shop] {
		places = min(max(places, 1), pool.free)
	}
	if queue.Tier == failingTier {
		places = min(places, pool.forFailing())
	}
	return places
}

func (g *queueRow) seat() seat {
	return seat{pool: g.Pool, shop: g.Shop, failing: g.Tier == failingTier}
}

// uncrowd puts the crowded queues of shops that have given up a seat back in line.
func (b *batch) uncrowd(freed []seat) {
	shops := map[string][]string{}
	for _, given := range freed {
		shops[given.pool] = append(shops[given.pool], given.shop)
	}
	engine := b.store.engine
	for pool, ids := range shops {
		b.do(`UPDATE gates SET tier = ? WHERE pool = ? AND tier = ? AND `+engine.amongTexts("shop"), usualTier, pool, crowdedTier, engine.texts(ids))
	}
}

// full reports whether the queue's line is one that is not read until a seat is free.
func (r poolRoom) full(queue *queueRow) bool {
	return !slices.ContainsFunc(r.openLines(), func(open openLine) bool { return open.line == queue.line })
}

// openLine is a line with the number of its queues that are worth reading.
type openLine struct {
	line
	queues int
}

func (r poolRoom) openLines() []openLine {
	lines := []openLine{{queues: queuesPerLook}}
	for _, pool := range r {
		if pool.free <= 0 {
			continue
		}
		queues := min(pool.free+spareCandidates, queuesPerLook)
		lines = append(lines, openLine{line{pool.Name, firstTier}, queues}, openLine{line{pool.Name, usualTier}, queues})
		if pool.forFailing() > 0 {
			lines = append(lines, openLine{line{pool.Name, failingTier}, queues})
		}
		if pool.unreserved() > 0 {
			lines = append(lines, openLine{line{pool.Name, crowdedTier}, queues})
		}
	}
	return lines
}

// dueQueuesQuery selects the queues that have waited longest in each line.
func dueQueuesQuery(lines []openLine, now int64) (query string, args []any) {
	for _, l := range lines {
		args = append(args, l.Pool, l.Tier, now, l.queues)
	}
	const one = `SELECT name, shop FROM (SELECT name, shop FROM gates WHERE pool = ? AND tier = ? AND wake_at <= ? ORDER BY wake_at LIMIT ?) AS due`
	return one + strings.Repeat(` UNION ALL `+one, len(lines)-1), args
}

// nextWakeQuery selects when a queue of the lines is next to be looked at.
func nextWakeQuery(lines []openLine) (query string, args []any) {
	args = append(args, never)
	for _, l := range lines {
		args = append(args, l.Pool, l.Tier)
	}
	const one = `SELECT min(wake_at) AS wake_at FROM gates WHERE pool = ? AND tier = ?`
	return `SELECT coalesce(min(wake_at), ?) FROM (` + one + strings.Repeat(` UNION ALL `+one, len(lines)-1) + `) AS firsts`, args
}
