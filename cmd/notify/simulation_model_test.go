package main

import (
	"fmt"
	"net/http"
	"slices"
	"time"

	"notify/adapters/sandbox/shoptetsim"
)

// The model knows what happened in the shop and what Shoptet showed of it. It uses nothing of Notify's.

// noticeTime is ample to find an order that no webhook told of: the lists are read hourly, but the clock moves in long jumps.
const noticeTime = 12 * time.Hour

type shopModel struct {
	now func() time.Time
	// moment counts the changes, and so orders them and the messages more finely than the clock.
	moment     int
	orders     []*modelOrder
	ordersMade int
	// calmSince is when Notify last became able to ask Shoptet.
	calmSince time.Time
	apiFailed bool
	// failed has the destinations that have been down.
	failed map[string]bool

	conversationModel
	claims []claim
	// leftovers are messages that Notify still holds at the end.
	leftovers []string
}

type origin int

const (
	originNew origin = iota
	// originEarlier is an order from before Notify was connected.
	originEarlier
	originImport
)

type modelOrder struct {
	origin            origin
	total             int64
	cashDesk, hasGUID bool
	placedAt          time.Time
	// codes are all that it has had, the present one last.
	codes           []string
	paid, cancelled history
	// deletedAt is a moment, or zero.
	deletedAt int

	// readAs has the codes under which Shoptet has given Notify its detail, and reads has the moments.
	readAs []string
	reads  []int
	// askedFor says that Notify has asked Shoptet for it, and so knows of it.
	askedFor bool
	// fleeting says that it was deleted before any fetch succeeded or had to.
	fleeting bool
	// denied says that Shoptet has told Notify, well-formed and falsely, that it does not exist.
	denied bool
	// mislaid says that Notify asked for it under a former code, before it had seen the present one.
	mislaid bool
	// staleReads are the moments at which Shoptet gave an earlier state.
	staleReads []int
}

// history lists the periods in which an order was paid, or cancelled.
type history []period

type period struct {
	// from and until are moments. until is zero while it stands.
	from, until int
	began       time.Time
	// stated says that Shoptet made a webhook that names this very change.
	stated bool
	// brought says that the order came to the shop's records like this, long ago or by import.
	brought bool
}

func (h history) stands() bool { return len(h) > 0 && h[len(h)-1].until == 0 }

func (h history) at(moment int) (period, bool) {
	i := slices.IndexFunc(h, func(p period) bool { return p.from <= moment && (p.until == 0 || moment < p.until) })
	if i < 0 {
		return period{}, false
	}
	return h[i], true
}

func (h history) turned(on bool, change period) history {
	switch {
	case on && !h.stands():
		return append(h, change)
	case !on && h.stands():
		h[len(h)-1].until = change.from
	}
	return h
}

func (o *modelOrder) code() string  { return o.codes[len(o.codes)-1] }
func (o *modelOrder) deleted() bool { return o.deletedAt != 0 }

func (o *modelOrder) String() string {
	return fmt.Sprintf("%s (%d.%02d)", o.code(), o.total/100, o.total%100)
}

// readBetween reports whether Notify was shown the order at or after one moment and before another.
func (o *modelOrder) readBetween(from, until int) bool {
	return slices.ContainsFunc(o.reads, func(read int) bool { return from <= read && read < until })
}

func (m *shopModel) tick() int {
	m.moment++
	return m.moment
}

func (m *shopModel) add(placed shoptetsim.Order, from origin) *modelOrder {
	order := &modelOrder{
		origin: from, total: placed.Total(), cashDesk: placed.CashDesk, hasGUID: !placed.NoGUID,
		placedAt: placed.CreatedAt, codes: []string{placed.Code},
	}
	order.paid = order.paid.turned(placed.Paid, period{from: m.tick(), began: m.now(), brought: from != originNew})
	m.orders = append(m.orders, order)
	return order
}

func (m *shopModel) setPaid(order *modelOrder, paid, stated bool) {
	order.paid = order.paid.turned(paid, period{from: m.tick(), began: m.now(), stated: stated})
}

func (m *shopModel) setCancelled(order *modelOrder, cancelled bool) {
	order.cancelled = order.cancelled.turned(cancelled, period{from: m.tick(), began: m.now()})
}

func (m *shopModel) noteNewCode(order *modelOrder, code string) {
	m.tick()
	order.codes = append(order.codes, code)
}

func (m *shopModel) noteDeletion(order *modelOrder, canAsk bool) {
	overdue := canAsk && m.now().Sub(order.placedAt) > noticeTime && m.now().Sub(m.calmSince) > noticeTime
	// A read under a reused code may have been a reminder's look for the earlier order, just before this one's turn.
	predecessor := m.find(func(other *modelOrder) bool { return slices.Contains(other.codes, order.codes[0]) })
	unread := len(order.reads) == 0 || predecessor != order && m.now().Sub(predecessor.placedAt) >= reminderAfter
	order.deletedAt, order.fleeting = m.tick(), unread && !overdue
}

func (m *shopModel) noteQuestion(code string) {
	for _, order := range m.orders {
		if order.code() != code && slices.Contains(order.codes, code) && !slices.Contains(order.readAs, order.code()) {
			order.mislaid = true
		}
	}
}

func (m *shopModel) noteRead(order *modelOrder) {
	order.reads, order.readAs = append(order.reads, m.moment), append(order.readAs, order.code())
}

func (m *shopModel) noteFailedRead(order *modelOrder, failure shoptetsim.Failure) {
	switch {
	case failure.Shape == shoptetsim.Stale:
		order.staleReads = append(order.staleReads, m.moment)
	case failure.Shape == shoptetsim.Refusal && failure.Status == http.StatusNotFound:
		order.denied = true
	}
}

// holderOf returns the order that has a code now, or nil.
func (m *shopModel) holderOf(code string) *modelOrder {
	return m.find(func(order *modelOrder) bool { return !order.deleted() && order.code() == code })
}

func (m *shopModel) find(fits func(*modelOrder) bool) *modelOrder {
	if i := slices.IndexFunc(m.orders, fits); i >= 0 {
		return m.orders[i]
	}
	return nil
}

// freedCodes returns those that orders once had and none has now.
func (m *shopModel) freedCodes() (free []string) {
	for _, order := range m.orders {
		for _, code := range order.codes {
			if m.holderOf(code) == nil {
				free = append(free, code)
			}
		}
	}
	return free
}
