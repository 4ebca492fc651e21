package sqlstore

import (
	"errors"
	"testing"

	"notify/app"
	"notify/domain"
)

func noting(order, status string) domain.Entry {
	return domain.Entry{Fact: domain.OrdersNoted{Source: "s", Orders: []domain.OrderState{{ID: order, Status: status}}}}
}

func gathering(c *app.Change) { c.Log(0, domain.DigestGathered{Rule: "r", Event: domain.OrderCreated}) }

// expectation reads one thing and has a change expect it. meanwhile changes that thing.
type expectation struct {
	expect    func(f *fixture, view app.View, c *app.Change)
	meanwhile func(c *app.Change)
}

func expectOrder(id string) func(*fixture, app.View, *app.Change) {
	return func(f *fixture, view app.View, c *app.Change) {
		_, err := c.Expecting(view).Order("s", id)
		f.ok(err)
	}
}

func expectShop(f *fixture, view app.View, c *app.Change) {
	shop, err := view.Shop()
	f.ok(err)
	c.Expect.Shop = shop.Revision
}

var expectations = map[string]expectation{
	"the shop":         {expectShop, func(c *app.Change) { c.Shop, c.SaveShop = &domain.Shop{ID: "a"}, true }},
	"its access":       {expectShop, func(c *app.Change) { c.SetConsent("address", domain.ConsentGiven) }},
	"a known order":    {expectOrder("known"), func(c *app.Change) { c.Append(noting("known", "paid"), nil) }},
	"an unknown order": {expectOrder("unknown"), func(c *app.Change) { c.Append(noting("unknown", "new"), nil) }},
	"an empty lane": {
		func(_ *fixture, _ app.View, c *app.Change) { c.Expect.EmptyLanes = []string{"lane"} },
		func(c *app.Change) { c.Enqueue(domain.Task{Command: named("task"), Queue: wide, Lane: "lane"}) },
	},
	"a repeat key": {
		func(_ *fixture, _ app.View, c *app.Change) { c.Expect.RepeatKeys = []string{"key"} },
		func(c *app.Change) { c.Log(0, domain.WebhookReceived{Arrival: domain.Arrival{Keys: []string{"key"}}}) },
	},
	"a dedup key": {
		func(_ *fixture, _ app.View, c *app.Change) { c.Expect.DedupKeys = []string{"key"} },
		func(c *app.Change) { c.Log(0, domain.DeliveryQueued{Once: "key"}) },
	},
	"a closed digest": {func(_ *fixture, _ app.View, c *app.Change) { c.Expect.Digests = []app.DigestVersion{{Rule: "r"}} }, gathering},
}

func TestAChangeIsCommittedOnlyWhileWhatItExpectsHolds(t *testing.T) {
	for name, test := range expectations {
		t.Run(name, func(t *testing.T) {
			eachEngine(t, func(f *fixture) {
				f.write("a", func(c *app.Change) { c.Append(noting("known", "new"), nil) })
				decide := func(subject string) *app.Change {
					change := &app.Change{ShopID: "a"}
					test.expect(f, f.View(f.Context(), "a"), change)
					change.Append(note(subject), nil)
					return change
				}
				commit := func(change *app.Change) error {
					_, err := f.Commit(f.Context(), change)
					return err
				}
				f.ok(commit(decide("undisturbed")))

				overtaken, refused := decide("overtaken in its own transaction"), decide("overtaken earlier")
				overtaken.Otherwise = &app.Change{ShopID: "a", Entries: []app.NewEntry{{Entry: note("its fallback")}}}
				f.inOneCommit(func() error {
					_, err := f.try("a", test.meanwhile)
					return err
				}, func() error { return commit(overtaken) })
				f.equal("a conflict", errors.Is(commit(refused), app.ErrConflict), true)
				f.equal("entries", f.routed("a"), []string{"undisturbed", "its fallback"})
			})
		})
	}
}

func TestMembersJoinADigestTogetherAndItsClosingCountsThem(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		open := app.DigestVersion{Rule: "r", First: f.write("a", gathering).Entries[0]}
		for range 2 {
			f.write("a", func(c *app.Change) {
				c.Expect.Digests = []app.DigestVersion{open}
				gathering(c)
			})
		}
		closed := f.write("a", func(c *app.Change) { c.Log(0, domain.DigestClosed{Rule: "r"}) }).Entries[0]
		entry, err := app.EntryByID(f.View(f.Context(), "a"), closed)
		f.equal("error", err, nil)
		f.equal("fact", entry.Fact, domain.Fact(domain.DigestClosed{Rule: "r", Count: 3}))
	})
}

func TestProvisionalIDsBecomeRealInEntriesPayloadsAndTasksAndTheChangeStaysAsItWas(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		earlier := f.write("a", func(c *app.Change) { c.Append(note("earlier"), nil) }).Entries[0]
		change := &app.Change{ShopID: "a"}
		first := change.Append(note("first"), nil)
		plan := &domain.Plan{Groups: []domain.PlanGroup{{DeliverySpec: domain.DeliverySpec{Raised: first, Evaluated: earlier}}}}
		second := change.Append(domain.Entry{Trace: first, Fact: domain.EventRaised{EventRef: domain.EventRef{Detail: first}}}, &domain.Payload{Plan: plan})
		change.Enqueue(domain.Task{Queue: wide, Command: domain.EvaluateReminder{Raised: second, Recheck: &domain.Recheck{After: first}}})
		committed, err := f.Commit(f.Context(), change)
		f.ok(err)

		view, ids := f.View(f.Context(), "a"), committed.Entries
		entry, err := app.EntryByID(view, ids[1])
		f.ok(err)
		f.equal("the trace", entry.Trace, ids[0])
		f.equal("the fact", entry.Fact, domain.EventRaised{EventRef: domain.EventRef{Detail: ids[0]}})
		payload, err := view.Payload(ids[1])
		f.ok(err)
		f.equal("the payload", payload.Plan.Groups[0].DeliverySpec, domain.DeliverySpec{Raised: ids[0], Evaluated: earlier})
		tasks, err := view.PendingTasks()
		f.ok(err)
		f.equal("the task", tasks[0].Command, domain.EvaluateReminder{Raised: ids[1], Recheck: &domain.Recheck{After: ids[0]}})
		f.equal("the change's own", plan.Groups[0].DeliverySpec.Raised, first)
	})
}

func TestAnEndpointIsSavedOnlyOverTheVersionThatWasRead(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		for round := 1; round <= 2; round++ {
			_, version, err := f.Endpoint(f.Context(), "key")
			f.ok(err)
			f.ok(f.SaveEndpoint(f.Context(), "key", domain.EndpointState{Throttles: round}, version))
			f.equal("a conflict", errors.Is(f.SaveEndpoint(f.Context(), "key", domain.EndpointState{Throttles: 9}, version), app.ErrConflict), true)
			state, _, err := f.Endpoint(f.Context(), "key")
			f.ok(err)
			f.equal("the state", state.Throttles, round)
		}
	})
}
