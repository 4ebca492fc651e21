package sqlstore

import (
	"math"
	"strings"

	"notify/domain"
)

// The tiers of a pool's gates. A gate is failing from a task's failure until one ends well.
const (
	firstTier   = -1
	usualTier   = 0
	failingTier = 1
)

// gatesPerLook is the most waiting gates of one line that a claim reads.
const gatesPerLook = 128

// line is where a gate waits for its turn. A claim reads only the lines that this process has
// a connection for, so gates that wait for one cost neither reads nor writes.
type line struct {
	Pool string
	Tier int
}

func (l line) tierAfter(change *gateChange) int {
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

// seat is a task's place in a pool. A spare one is a gate's second or later, or a failing gate's.
type seat struct {
	pool  string
	spare bool
}

// poolRoom is how many more tasks of each pool a process can take, and how many of them in spare seats.
type poolRoom []struct {
	name        string
	free, spare int
}

func newPoolRoom(pools []domain.Pool) poolRoom {
	room := make(poolRoom, len(pools))
	for i, pool := range pools {
		room[i].name, room[i].free, room[i].spare = pool.Name, pool.Size, pool.Size-pool.Reserved
	}
	return room
}

func (r poolRoom) take(taken seat) {
	for i := range r {
		if r[i].name != taken.pool {
			continue
		}
		r[i].free--
		if taken.spare {
			r[i].spare--
		}
	}
}

// places is how many more tasks of a gate there are seats for.
func (r poolRoom) places(gate *gateRow) int {
	for _, pool := range r {
		if pool.name != gate.Pool {
			continue
		}
		if gate.seat().spare {
			return min(pool.free, pool.spare)
		}
		return min(pool.free, 1+max(pool.spare, 0))
	}
	return math.MaxInt
}

// seat is the one that the gate's next task would take.
func (g *gateRow) seat() seat {
	return seat{pool: g.Pool, spare: g.Running > 0 || g.Tier == failingTier}
}

// openLine is a line with the number of its gates that are worth reading.
type openLine struct {
	line
	gates int
}

func (r poolRoom) openLines() []openLine {
	lines := []openLine{{gates: gatesPerLook}}
	for _, pool := range r {
		if pool.free <= 0 {
			continue
		}
		gates := min(pool.free+spareCandidates, gatesPerLook)
		lines = append(lines, openLine{line{pool.name, firstTier}, gates}, openLine{line{pool.name, usualTier}, gates})
		if pool.spare > 0 {
			lines = append(lines, openLine{line{pool.name, failingTier}, gates})
		}
	}
	return lines
}

// dueGatesQuery selects the gates that have waited longest in each line.
func dueGatesQuery(lines []openLine, now int64) (query string, args []any) {
	for _, l := range lines {
		args = append(args, l.Pool, l.Tier, now, l.gates)
	}
	const one = `SELECT name, shop FROM (SELECT name, shop FROM gates WHERE pool = ? AND tier = ? AND wake_at <= ? ORDER BY wake_at LIMIT ?) AS due`
	return one + strings.Repeat(` UNION ALL `+one, len(lines)-1), args
}

// nextWakeQuery selects when a gate of the lines is next to be looked at.
func nextWakeQuery(lines []openLine) (query string, args []any) {
	args = append(args, never)
	for _, l := range lines {
		args = append(args, l.Pool, l.Tier)
	}
	const one = `SELECT min(wake_at) AS wake_at FROM gates WHERE pool = ? AND tier = ?`
	return `SELECT coalesce(min(wake_at), ?) FROM (` + one + strings.Repeat(` UNION ALL `+one, len(lines)-1) + `) AS firsts`, args
}
