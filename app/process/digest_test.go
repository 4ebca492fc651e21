package process_test

import (
	"testing"

	"notify/adapters/sandbox/testshop"
	"notify/app"
	"notify/app/process"
	"notify/domain"
)

const hourlyDigest = "rules: [{id: hourly, events: [order.created, order.paid], digest: 1h, to: [sales]}]"

func (f fixture) newOrder(order string) *app.Change {
	return f.process(f.signal(order, domain.OrderCreated))
}

func (f fixture) closeDigest() *app.Change {
	digests := process.Digests{Rules: f.Rules, Outbox: f.Notifier.Outbox}
	return testshop.Must(digests.Close(f.t.Context(), f.Task(), domain.CloseDigest{Rule: "hourly"}))
}

// wantDigests checks how many members each closed digest had, and that each had one timer and one message.
func (f fixture) wantDigests(members ...int) {
	f.t.Helper()
	var counts []int
	for _, closed := range testshop.Facts[domain.DigestClosed](f.Shop) {
		counts = append(counts, closed.Count)
	}
	testshop.Equal(f.t, "members", counts, members)
	testshop.Equal(f.t, "timers", len(testshop.Pending[domain.CloseDigest](f.Shop)), len(members))
	testshop.Equal(f.t, "messages", len(f.messages()), len(members))
}

func TestMembersThatJoinAnOpenDigestTogetherDoNotConflict(t *testing.T) {
	f := newFixture(t, hourlyDigest)
	f.commit(f.newOrder("1"))
	second, third := f.newOrder("2"), f.newOrder("3")

	f.commit(second)
	f.commit(third)
	testshop.Equal(t, "messages while it is open", f.messages(), nil)
	f.commit(f.closeDigest())

	f.wantDigests(3)
}

func TestOfTwoEventsAtOnceOneOpensTheDigest(t *testing.T) {
	f := newFixture(t, hourlyDigest)
	first, second := f.newOrder("1"), f.newOrder("2")

	f.commit(first)
	testshop.Equal(t, "opening it again", f.Try(second), app.ErrConflict)
	f.commit(f.newOrder("2"))
	f.commit(f.closeDigest())

	f.wantDigests(2)
}

func TestTwoEventsOfOneWebhookOpenOneDigest(t *testing.T) {
	f := newFixture(t, hourlyDigest)
	f.api.order.Paid = new(true)

	f.commit(f.process(f.signal("1", domain.OrderCreated, domain.OrderPaid)))
	f.commit(f.closeDigest())

	f.wantDigests(2)
}

func TestAMemberThatJoinsWhileTheDigestClosesIsInIt(t *testing.T) {
	f := newFixture(t, hourlyDigest)
	f.commit(f.newOrder("1"))
	closing := f.closeDigest()

	f.commit(f.newOrder("2"))
	testshop.Equal(t, "closing without it", f.Try(closing), app.ErrConflict)
	f.commit(f.closeDigest())

	f.wantDigests(2)
}

// Otherwise it would be in a window that has no timer.
func TestAMemberThatMissesTheDigestOpensTheNext(t *testing.T) {
	f := newFixture(t, hourlyDigest)
	f.commit(f.newOrder("1"))
	joining := f.newOrder("2")

	f.commit(f.closeDigest())
	testshop.Equal(t, "joining the closed one", f.Try(joining), app.ErrConflict)
	f.commit(f.newOrder("2"))
	f.commit(f.closeDigest())

	f.wantDigests(1, 1)
}
