package sources_test

import (
	"context"
	"log/slog"
	"testing"
	"time"

	"notify/adapters/sandbox/testshop"
	"notify/app"
	"notify/app/sources"
	"notify/domain"
)

const shopFile = testshop.Sources + testshop.Destinations + "language: en\ntimezone: UTC\nname: Kavarna\n" +
	"rules: [{id: orders, events: [order.created, order.paid], to: [sales]}]\n"

// api is Agovena as if it had one. Its other calls are not expected, and panic.
type api struct {
	sources.Source
	unexpected
	registered bool
	plans      []sources.Plan
	catchUp    func(sources.Backlog) error
}

type unexpected struct{ sources.RemoteSource }

func (*api) Connections() int                                             { return 1 }
func (*api) Pool() domain.Pool                                            { return domain.Pool{} }
func (*api) Instance(context.Context, sources.Connection) (string, error) { return "", nil }

func (a *api) NeedsCheck(context.Context, sources.Connection, sources.Plan, bool) (bool, error) {
	return !a.registered, nil
}

func (a *api) Connect(_ context.Context, _ sources.Connection, plan sources.Plan) error {
	a.registered, a.plans = true, append(a.plans, plan)
	return nil
}

func (a *api) CatchUp(_ context.Context, _ sources.Connection, backlog sources.Backlog) (bool, error) {
	return false, a.catchUp(backlog)
}

type fixture struct {
	*testshop.Shop
	t       *testing.T
	api     *api
	checker sources.Checker
}

func newFixture(t *testing.T) fixture {
	s := testshop.New(t)
	remote := &api{Source: s.Sources["agovena"]}
	s.Sources["agovena"] = remote
	return fixture{s.Apply(shopFile), t, remote, sources.Checker{
		Store: s, Types: s.Sources, Rules: s.Rules, Shops: s.Configurer,
		PublicURL: "https://notify.example", Interval: 5 * time.Minute, Log: slog.New(slog.DiscardHandler),
	}}
}

func (f fixture) check(task app.Task, cmd domain.CheckSource) *app.Change {
	cmd.Source = "billing"
	return testshop.Must(f.checker.Check(f.t.Context(), task, cmd))
}

func (f fixture) commit(change *app.Change) {
	f.t.Helper()
	testshop.Equal(f.t, "commit", f.Try(change), nil)
}

func catchesUp(change *app.Change) bool {
	for _, task := range change.Tasks {
		if _, ok := task.Command.(domain.CatchUp); ok {
			return true
		}
	}
	return false
}

func TestAFullCheckRegistersWhatTheRulesNeedAndStartsCatchingUp(t *testing.T) {
	f := newFixture(t)

	change := f.check(f.Task(), domain.CheckSource{})
	f.commit(change)

	testshop.Equal(t, "plans", f.api.plans, []sources.Plan{
		{URL: "https://notify.example/webhooks/kavarna/billing", Events: []domain.EventName{domain.OrderCreated, domain.OrderPaid}},
	})
	testshop.Equal(t, "connected", f.Task().Shop.Source("billing").State.Connected, true)
	testshop.Equal(t, "catches up", catchesUp(change), true)
}

func TestARoutineCheckThatFindsNothingOnlySetsTheNext(t *testing.T) {
	f := newFixture(t)
	f.api.registered = true

	change := f.check(f.Task(), domain.CheckSource{Routine: true, Previous: f.Now()})

	testshop.Equal(t, "writes", change.SaveShop || len(change.Entries) > 0, false)
	testshop.Equal(t, "tasks", len(change.Tasks), 1)
	testshop.Equal(t, "due", change.Tasks[0].Due, f.Now().Add(f.checker.Interval))
}

func TestAConflictDoesNotRenewTheKeyTwice(t *testing.T) {
	f := newFixture(t)
	testshop.Must(f.checker.Request(t.Context(), testshop.ID, "", sources.RenewSignatureKey, domain.Actor{}))
	task := f.Task()
	first := f.check(task, domain.CheckSource{})
	f.Apply(shopFile + "retention: 90d")

	testshop.Equal(t, "the first run", f.Try(first), app.ErrConflict)
	f.commit(f.check(task, domain.CheckSource{}))

	testshop.Equal(t, "connections", len(f.api.plans), 1)
	testshop.Equal(t, "asked to renew", f.api.plans[0].RenewKey, true)
	testshop.Equal(t, "still to be renewed", f.Task().Shop.Source("billing").State.RenewKey, false)
}

// The first run has restored the registrations, so the API no longer shows that webhooks were missed.
func TestARoutineCheckThatFoundAGapStillCatchesUpAfterAConflict(t *testing.T) {
	f := newFixture(t)
	task, cmd := f.Task(), domain.CheckSource{Routine: true, Previous: f.Now()}
	first := f.check(task, cmd)
	saving := f.Task().Change()
	saving.EditShop()
	f.commit(saving)

	testshop.Equal(t, "the first run", f.Try(first), app.ErrConflict)

	testshop.Equal(t, "the second catches up", catchesUp(f.check(task, cmd)), true)
}

func TestWhatASourceRemembersAtOnceIsAllKept(t *testing.T) {
	f := newFixture(t)
	count := func() {
		session := sources.NewSession(f, f.Sources, testshop.ID, *f.Task().Shop.Source("billing"))
		testshop.Equal(t, "error", session.Remember(t.Context(), func(memory []byte) ([]byte, error) {
			return []byte("1" + string(memory)), nil
		}), nil)
	}

	f.Meanwhile = count
	count()

	testshop.Equal(t, "memory", string(f.Task().Shop.Source("billing").State.Memory), "11")
}
