package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

const (
	// lookToSend is how long a message may be on its way after the last look at its order.
	lookToSend = 10 * time.Second
	// stampLag is how late Shoptet may stamp a webhook. One that soon after a payment may be about that payment.
	stampLag = time.Minute
)

// audit compares the messages with the model.
type audit struct {
	*shopModel
	// heard has the messages about each order, in the order of their arrival.
	heard map[topic][]claim
	found []string
}

// topic is one kind of news about one order at one destination.
type topic struct {
	order *modelOrder
	kind  claimKind
	to    string
}

// problems lists what is missing, doubled, false or out of order so far.
func (m *shopModel) problems() []string {
	a := &audit{shopModel: m, heard: map[topic][]claim{}, found: slices.Clone(m.leftovers)}
	a.attribute()
	for _, order := range m.orders {
		for _, kind := range slices.Sorted(maps.Keys(audience)) {
			for _, to := range audience[kind] {
				a.checkTopic(topic{order, kind, to})
			}
		}
		for _, to := range audience[claimNew] {
			a.checkSequence(order, to)
			if m.chats != nil && to != simHTTP {
				a.checkConversation(order, to)
			}
		}
	}
	a.checkImportNotices()
	a.checkQuietHours()
	return a.found
}

func (a *audit) wrong(format string, args ...any) {
	a.found = append(a.found, fmt.Sprintf(format, args...))
}

// attribute finds the order that each message is about. Those without a total come last, and take what room is left.
func (a *audit) attribute() {
	var bare []claim
	for _, c := range a.claims {
		switch {
		case audience[c.kind] == nil:
			a.checkNotice(c)
		case !slices.Contains(audience[c.kind], c.to):
			a.wrong("%s is not meant for that destination", c)
		case c.total == 0:
			bare = append(bare, c)
		default:
			a.file(c, a.find(func(order *modelOrder) bool { return order.total == c.total && slices.Contains(order.codes, c.code) }))
		}
	}
	for _, c := range bare {
		hasRoom := func(order *modelOrder) bool {
			about := topic{order, c.kind, c.to}
			return unreadable(order, c) && len(a.heard[about]) < a.limit(about, c)
		}
		switch order := a.find(hasRoom); {
		case order != nil:
			a.file(c, order)
		case a.find(func(order *modelOrder) bool { return renumberedUnread(order, c) }) != nil:
		default:
			a.wrong("%s has no detail, and is about no order that could not be read and was still to be announced", c)
		}
	}
}

func (a *audit) file(c claim, order *modelOrder) {
	if order == nil {
		a.wrong("%s fits no order's number and total", c)
		return
	}
	about := topic{order, c.kind, c.to}
	a.heard[about] = append(a.heard[about], c)
	slices.SortFunc(a.heard[about], func(a, b claim) int { return a.number - b.number })
}

// unreadable reports whether Shoptet may have said that an order does not exist under a message's code. Its own
// well-formed refusal is final, so the message may then come without the detail.
func unreadable(order *modelOrder, c claim) bool {
	deleted := order.deleted() && order.deletedAt <= c.moment
	gone := deleted || order.code() != c.code
	if c.kind == claimNew || c.kind == claimBig {
		gone = deleted && order.fleeting
	}
	return slices.Contains(order.codes, c.code) && (order.denied || gone || renumberedUnread(order, c))
}

// renumberedUnread reports whether an order left a message's code before it was ever read under it. No program
// could then tie the webhooks about that code to the order, so a short message may come beside the full one.
func renumberedUnread(order *modelOrder, c claim) bool {
	return slices.Contains(order.codes[:len(order.codes)-1], c.code) && !slices.Contains(order.readAs, c.code)
}

// most is how often a topic may have been heard by the time of a message.
func (a *audit) limit(about topic, c claim) int {
	order := about.order
	// An import is no news to people, but a program keeps its records by it.
	isNews := order.origin == originNew || order.origin == originImport && about.to == simHTTP
	switch about.kind {
	case claimPaid, claimCancelled:
		return len(slices.DeleteFunc(slices.Clone(about.history()), func(p period) bool { return p.from > c.moment || p.brought && !isNews }))
	case claimDeleted:
		return oneIf(order.deleted() && order.deletedAt <= c.moment)
	case claimBig:
		// Without the detail a condition cannot be evaluated, and the message says so.
		return oneIf(isNews && (order.total >= bigOrderFrom || c.total == 0))
	case claimUnpaid:
		return oneIf(isNews && !order.cashDesk)
	default:
		return oneIf(isNews)
	}
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func (t topic) history() history {
	if t.kind == claimPaid {
		return t.order.paid
	}
	return t.order.cancelled
}

func (a *audit) checkTopic(about topic) {
	heard := a.heard[about]
	for i, c := range heard {
		if limit := a.limit(about, c); i >= limit {
			a.wrong("%s is %s number %d for %s, of at most %d", c, about.kind, i+1, about.order, limit)
		}
		if about.kind == claimUnpaid {
			a.checkReminder(about.order, c)
		}
	}
	if since, owed := a.owed(about); owed && (len(heard) == 0 || heard[len(heard)-1].moment < since) {
		a.wrong("%s never heard of the %s of %s", about.to, about.kind, about.order)
	}
}

// owed reports whether a message must have come, at or after a moment.
func (a *audit) owed(about topic) (since int, owed bool) {
	order := about.order
	if a.limit(about, claim{moment: a.moment, total: order.total}) == 0 {
		return 0, false
	}
	switch about.kind {
	case claimNew, claimBig:
		return 0, !order.fleeting
	case claimUnpaid:
		// Shoptet's word that an order does not exist ends its reminder.
		exists := !order.deleted() && !order.denied && !order.mislaid
		return 0, exists && len(order.paid) == 0 && len(order.cancelled) == 0
	case claimPaid, claimCancelled:
		periods := about.history()
		if order.deleted() || !periods.stands() {
			return 0, false
		}
		last := periods[len(periods)-1]
		if order.origin == originImport && about.to != simHTTP && !last.stated && !order.readBetween(0, last.from) {
			return 0, false // changed before the first look, so it may as well have been imported like this
		}
		if len(periods) == 1 {
			return last.from, true
		}
		previous := periods[len(periods)-2]
		if last.stated && last.began.Sub(previous.began) > stampLag || order.readBetween(previous.until, last.from) {
			return last.from, true
		}
		// Taken back and done again between two looks, with no webhook that says so plainly: no program could tell that from no change.
		return 0, !periods[0].brought
	default:
		// A deletion whose webhook is lost leaves no trace.
		return 0, false
	}
}

func (a *audit) checkReminder(order *modelOrder, c claim) {
	age := c.at.Sub(order.placedAt)
	if c.skewed {
		age += time.Hour // a wrong clock cannot be known while it lasts
	}
	if age < max(c.waited, reminderAfter) {
		a.wrong("%s came when the order was %s old", c, age)
	}
	for kind, periods := range map[claimKind]history{claimPaid: order.paid, claimCancelled: order.cancelled} {
		p, stood := periods.at(c.moment)
		if c.at.Sub(p.began) <= lookToSend {
			continue
		}
		// A change that Shoptet hid behind a failing API could not be known, nor one behind a stale answer unless it had been announced.
		stale := slices.ContainsFunc(order.staleReads, func(read int) bool { return p.from <= read && read <= c.moment })
		announced := slices.ContainsFunc(audience[kind], func(to string) bool {
			return slices.ContainsFunc(a.heard[topic{order, kind, to}], func(told claim) bool { return p.from <= told.moment && told.number < c.number })
		})
		hidden := stale && !announced || c.blind && !order.readBetween(p.from, c.moment)
		if stood && !hidden {
			a.wrong("%s came after the order's %s", c, kind)
		}
	}
}

// checkSequence wants an order's first message to be that it is new, and its payment and cancellation in turn.
func (a *audit) checkSequence(order *modelOrder, to string) {
	if order.origin == originImport {
		return // until its own webhook comes, it cannot be told from an order that was always there
	}
	heard := func(kind claimKind) []claim { return a.heard[topic{order, kind, to}] }
	before := func(first, second claimKind) {
		earlier, later := heard(first), heard(second)
		// Without the detail, a program knows only the order in which the webhooks came.
		if len(earlier) > 0 && len(later) > 0 && later[0].total != 0 && later[0].number < earlier[0].number {
			a.wrong("%s came before the %s of %s", later[0], first, order)
		}
	}
	for _, kind := range []claimKind{claimPaid, claimCancelled, claimUnpaid, claimDeleted} {
		before(claimNew, kind)
	}
	if a.announcedBefore(order, claimPaid, order.cancelled) {
		before(claimPaid, claimCancelled)
	}
	if a.announcedBefore(order, claimCancelled, order.paid) {
		before(claimCancelled, claimPaid)
	}
}

// announcedBefore reports whether any destination had heard one thing of an order before another first happened.
func (a *audit) announcedBefore(order *modelOrder, kind claimKind, other history) bool {
	return len(other) > 0 && slices.ContainsFunc(audience[kind], func(to string) bool {
		heard := a.heard[topic{order, kind, to}]
		return len(heard) > 0 && heard[0].moment < other[0].from
	})
}

func (a *audit) checkNotice(c claim) {
	switch c.kind {
	case claimImport:
	case claimConcern, claimMended:
		// When the clock jumps, messages that are paced really do wait for hours.
		a.failed[c.code] = a.failed[c.code] || strings.Contains(c.text, " turn")
		if !a.failed[c.code] && (c.code != simSource || !a.apiFailed) {
			a.wrong("%s came though that never failed", c)
		}
	case claimUnreadChange:
		if a.find(func(order *modelOrder) bool { return unreadable(order, c) }) == nil {
			a.wrong("%s is about an order that could be read", c)
		}
	default:
		a.wrong("%s was not expected", c)
	}
}

// checkImportNotices wants the notices at each destination for people to add up to the imported orders.
func (a *audit) checkImportNotices() {
	imported, told := 0, map[string]int{}
	for _, order := range a.orders {
		imported += oneIf(order.origin == originImport)
	}
	for _, c := range a.claims {
		told[c.to] += c.count
	}
	for _, to := range []string{simSlack, simDiscord, simMail} {
		if told[to] != imported {
			a.wrong("%s was told of %d imported orders, and there were %d", to, told[to], imported)
		}
	}
}

func (a *audit) checkQuietHours() {
	for _, c := range a.claims {
		if hour := c.at.UTC().Hour(); c.to == simDiscord && !c.skewed && (hour >= quietFrom || hour < quietUntil) {
			a.wrong("%s came during quiet hours", c)
		}
	}
}
