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

func (f fixture) digests() process.Digests {
	return process.Digests{Rules: f.Rules, Outbox: f.Notifier.Outbox}
}

// closeWindow commits the end of the window, and returns the command that follows.
func (f fixture) closeWindow() domain.WriteDigest {
	change := testshop.Must(f.digests().Close(f.t.Context(), f.Task(), domain.CloseDigest{Rule: "hourly"}))
	write, _ := change.Next.Command.(domain.WriteDigest)
	write.Closed = testshop.Must(f.Commit(f.t.Context(), change)).Entries[0]
	return write
}

func (f fixture) write(cmd domain.WriteDigest) {
	f.commit(testshop.Must(f.digests().Write(f.t.Context(), f.Task(), cmd)))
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
	f.write(f.closeWindow())

	f.wantDigests(3)
}

func TestOfTwoEventsAtOnceOneOpensTheDigest(t *testing.T) {
	f := newFixture(t, hourlyDigest)
	first, second := f.newOrder("1"), f.newOrder("2")

	f.commit(first)
	testshop.Equal(t, "opening it again", f.Try(second), app.ErrConflict)
	f.commit(f.newOrder("2"))
	f.write(f.closeWindow())

	f.wantDigests(2)
}

func TestTwoEventsOfOneWebhookOpenOneDigest(t *testing.T) {
	f := newFixture(t, hourlyDigest)
	f.api.order.Paid = new(true)

	f.commit(f.process(f.signal("1", domain.OrderCreated, domain.OrderPaid)))
	f.write(f.closeWindow())

	f.wantDigests(2)
}

func TestAMemberThatJoinsWhileTheDigestClosesIsInIt(t *testing.T) {
	f := newFixture(t, hourlyDigest)
	f.commit(f.newOrder("1"))

	f.Meanwhile = func() { f.commit(f.newOrder("2")) }
	f.write(f.closeWindow())

	f.wantDigests(2)
	testshop.Equal(t, "message", f.messages(), []string{"Digest: 2 new orders"})
}

func TestADigestThatIsWrittenLateLeavesTheNextWindowAlone(t *testing.T) {
	f := newFixture(t, hourlyDigest)
	f.commit(f.newOrder("1"))
	first := f.closeWindow()
	f.commit(f.newOrder("2"))
	f.commit(f.newOrder("3"))

	f.write(first)
	testshop.Equal(t, "the first message", f.messages(), []string{"Digest: 1 new order"})
	f.write(f.closeWindow())

	f.wantDigests(1, 2)
}

// Otherwise it would be in a window that has no timer.
func TestAMemberThatMissesTheDigestOpensTheNext(t *testing.T) {
	f := newFixture(t, hourlyDigest)
	f.commit(f.newOrder("1"))
	joining := f.newOrder("2")

	f.write(f.closeWindow())
	testshop.Equal(t, "joining the closed one", f.Try(joining), app.ErrConflict)
	f.commit(f.newOrder("2"))
	f.write(f.closeWindow())

	f.wantDigests(1, 1)
}
