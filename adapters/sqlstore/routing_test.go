package sqlstore

import (
	"errors"
	"fmt"
	"testing"

	"github.com/ThreeDotsLabs/watermill"
	wsql "github.com/ThreeDotsLabs/watermill-sql/v4/pkg/sql"

	"notify/adapters/keys"
	"notify/app"
	"notify/domain"
)

func (f *fixture) receive(shop string, topics ...string) {
	f.write(shop, func(tx app.Tx) {
		for _, topic := range topics {
			tx.Append(domain.Entry{Fact: domain.WebhookReceived{}}, &domain.Payload{Webhook: &domain.Webhook{Topic: topic}})
		}
	})
}

// noteTopic routes a webhook to an entry that bears its topic. The topic says how that fails.
func noteTopic(view app.View, entry domain.Entry) (app.Routing, error) {
	payload, err := view.Payload(entry.ID)
	if err != nil {
		return app.Routing{}, err
	}
	plan, topic := app.Routing{Entities: 1}, payload.Webhook.Topic
	switch topic {
	case "panics when read":
		panic("a bug")
	case "large":
		plan.Entities = routingEntities
	}
	plan.Apply = func(change app.Tx) error {
		change.Append(note(topic), nil)
		switch topic {
		case "fails half way":
			return errors.New("a bug")
		case "has a bad row":
			change.(*tx).batch.insert(payloadsTable, int64(-1), nil)
		}
		return nil
	}
	return plan, nil
}

// router is a node whose runs the test reads and commits, in the steps that watermill-sql takes.
type router struct {
	f *fixture
	logAdapter
	route func(app.View, domain.Entry) (app.Routing, error)
}

func (f *fixture) router(store *Store, route func(app.View, domain.Entry) (app.Routing, error)) router {
	feed, err := store.LogFeed(watermill.NopLogger{})
	f.ok(err)
	return router{f: f, logAdapter: logAdapter{feed: feed}, route: route}
}

// read returns nil if nothing waits. It resigns at once, as does a node that freezes.
func (r router) read() (commit func() error) {
	f, ctx := r.f, r.f.Context()
	open, err := r.BeginTx(ctx, nil)
	f.ok(err)
	defer func() { f.ok(open.Commit()) }()
	query, _ := r.SelectQuery(wsql.SelectQueryParams{})
	rows, err := open.QueryContext(ctx, query.Query, query.Args...)
	f.ok(err)
	defer rows.Close()
	if !rows.Next() {
		return nil
	}
	_, err = r.UnmarshalMessage(wsql.UnmarshalMessageParams{Row: rows})
	f.ok(err)
	run := r.feed.current
	run.giveUp = func(tx app.Tx, _ domain.Entry, _ error) { tx.Append(note("given up"), nil) }
	run.planAll(ctx, r.route)
	ack, _ := r.AckMessageQuery(wsql.AckMessageQueryParams{ConsumerGroup: "route"})
	return func() error {
		_, err := open.ExecContext(ctx, ack.Query, ack.Args...)
		return err
	}
}

func (r router) routeAll() {
	const maxRuns = 20
	for range maxRuns {
		commit := r.read()
		if commit == nil {
			return
		}
		_ = commit() // a run that fails is read again
	}
	r.f.Fatal("routing does not come to an end")
}

func (f *fixture) routed(shop string) []string {
	return f.subjects(shop, app.EntryFilter{Headlines: true})
}

func TestTwoNodesThatReadTheSameWebhooksRouteEachOnce(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		slow, quick := f.router(f.Store, noteTopic), f.router(f.openAgain(), noteTopic)
		f.receive("a", "1")
		late := slow.read()
		f.receive("b", "2")
		f.ok(quick.read()())
		f.receive("a", "3")
		f.ok(late())
		slow.routeAll()
		f.equal("one shop's", f.routed("a"), []string{"1", "3"})
		f.equal("the other's", f.routed("b"), []string{"2"})
	})
}

func TestAWebhookThatCannotBeRoutedHoldsUpNoOther(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		f.receive("a", "1", "panics when read", "2", "fails half way", "has a bad row", "3")
		f.router(f.Store, noteTopic).routeAll()
		f.equal("outcomes", f.routed("a"), []string{"1", "given up", "2", "given up", "given up", "3"})
	})
}

func TestALargeWebhookEndsItsRun(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		f.receive("a", "large", "next")
		node := f.router(f.Store, noteTopic)
		f.ok(node.read()())
		f.equal("after one run", f.routed("a"), []string{"large"})
		node.routeAll()
		f.equal("in the end", f.routed("a"), []string{"large", "next"})
	})
}

func TestANodeWithARetiredMasterKeyLeavesAWebhookToTheOthers(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		outdated := f.router(f.openAgain(), noteTopic)
		f.config.MasterKey = keys.New()
		f.ok(f.RotateMasterKey(f.Context(), f.config.MasterKey))
		f.Store = f.openAgain()
		f.receive("a", "order")
		for try := range 3 {
			f.equal(fmt.Sprint("try ", try, " is refused"), errors.Is(outdated.read()(), errRotated), true)
		}
		f.router(f.Store, noteTopic).routeAll()
		f.equal("outcomes", f.routed("a"), []string{"order"})
	})
}

func TestARetiredMasterKeyDoesNotMakeARecreatedShopLookDamaged(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		outdated := f.router(f.Store, noteTopic)
		f.config.MasterKey = keys.New()
		f.ok(f.RotateMasterKey(f.Context(), f.config.MasterKey))
		f.Store = f.openAgain()
		f.write("a", func(tx app.Tx) { tx.DestroyShop() })
		f.write("a", func(tx app.Tx) { tx.SaveShop(domain.Shop{ID: "a"}) })
		f.receive("a", "order")
		for range 2 {
			f.equal("refused", errors.Is(outdated.read()(), errRotated), true)
		}
		f.router(f.Store, noteTopic).routeAll()
		f.equal("outcomes", f.routed("a"), []string{"order"})
	})
}
