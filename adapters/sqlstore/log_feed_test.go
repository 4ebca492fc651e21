package sqlstore

import (
	"errors"
	"fmt"
	"testing"

	wsql "github.com/ThreeDotsLabs/watermill-sql/v4/pkg/sql"
	"github.com/ThreeDotsLabs/watermill/message"
	"github.com/ThreeDotsLabs/watermill/message/router/middleware"

	"notify/adapters/keys"
	"notify/app"
	"notify/domain"
)

func (f *fixture) receive(shop string, topics ...string) {
	f.write(shop, func(c *app.Change) {
		for _, topic := range topics {
			c.Append(domain.Entry{Fact: domain.WebhookReceived{}}, &domain.Payload{Webhook: &domain.Webhook{Topic: topic}})
		}
	})
}

// noteTopic routes a webhook to an entry that bears its topic. The topic says how that fails.
func noteTopic(view app.View, entry domain.Entry) (*app.Change, error) {
	shop, err := view.Shop()
	if err != nil {
		return nil, err
	}
	payload, err := view.Payload(entry.ID)
	if err != nil {
		return nil, err
	}
	change, topic := app.NewChange(shop, entry.At), payload.Webhook.Topic
	change.Append(note(topic), nil)
	switch topic {
	case "fails when read":
		return nil, errors.New("a bug")
	case "fails half way":
		change.Log(-9, domain.WebhookIgnored{})
	}
	return change, nil
}

// router is a node whose runs the test reads and commits, in the steps that watermill-sql and the handler take.
type router struct {
	f *fixture
	logAdapter
	// limit is how many of a run's entries it deals with.
	limit int
}

func (f *fixture) router(store *Store) router {
	feed, err := store.WebhookFeed()
	f.ok(err)
	return router{f: f, logAdapter: logAdapter{feed: feed}, limit: maxRunEntries}
}

// read returns nil if nothing waits, and otherwise what ends the transaction. It resigns at once, as does a node that freezes.
func (r router) read() (end func() error) {
	f, ctx := r.f, r.f.Context()
	open, err := r.BeginTx(ctx, nil)
	f.ok(err)
	run := r.feed.current
	run.resign()
	query, _ := r.SelectQuery(wsql.SelectQueryParams{})
	rows, err := open.QueryContext(ctx, query.Query, query.Args...)
	f.ok(err)
	defer rows.Close()
	if !rows.Next() {
		f.ok(open.Commit())
		return nil
	}
	row, err := r.UnmarshalMessage(wsql.UnmarshalMessageParams{Row: rows})
	f.ok(err)
	r.handle(run, row.Msg)
	return func() (err error) {
		defer func() { r.feed.noteResult(run, err) }()
		ack, err := r.AckMessageQuery(wsql.AckMessageQueryParams{ConsumerGroup: "route"})
		if err != nil {
			return errors.Join(err, open.Rollback())
		}
		_, err = open.ExecContext(ctx, ack.Query, ack.Args...)
		return errors.Join(err, open.Commit())
	}
}

func (r router) handle(run *run, msg *message.Message) {
	entries, err := app.DecodeEntries(msg.Payload)
	r.f.ok(err)
	if msg.Metadata.Get(middleware.ReasonForPoisonedKey) != "" {
		run.Stage([]*app.Change{{ShopID: entries[0].Shop, Entries: []app.NewEntry{{Entry: note("given up")}}}})
		return
	}
	changes := make([]*app.Change, min(len(entries), r.limit))
	for i := range changes {
		if changes[i], err = noteTopic(run.View(entries[i].Shop), entries[i]); err != nil {
			run.Abort(err)
			return
		}
	}
	run.Stage(changes)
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
		slow, quick := f.router(f.Store), f.router(f.openAgain())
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
		f.receive("a", "1", "fails when read", "2", "fails half way", "3")
		f.router(f.Store).routeAll()
		f.equal("outcomes", f.routed("a"), []string{"1", "given up", "2", "given up", "3"})
	})
}

func TestEntriesThatTheHandlerLeavesAreOfferedAgain(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		f.receive("a", "large", "next")
		node := f.router(f.Store)
		node.limit = 1
		f.ok(node.read()())
		f.equal("after one run", f.routed("a"), []string{"large"})
		node.routeAll()
		f.equal("in the end", f.routed("a"), []string{"large", "next"})
	})
}

func TestANodeWithARetiredMasterKeyLeavesAWebhookToTheOthers(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		outdated := f.router(f.openAgain())
		f.config.MasterKey = keys.New()
		f.ok(f.RotateMasterKey(f.Context(), f.config.MasterKey))
		f.Store = f.openAgain()
		f.receive("a", "order")
		for try := range 3 {
			f.equal(fmt.Sprint("try ", try, " is refused"), errors.Is(outdated.read()(), errRotated), true)
		}
		f.router(f.Store).routeAll()
		f.equal("outcomes", f.routed("a"), []string{"order"})
	})
}

func TestARetiredMasterKeyDoesNotMakeARecreatedShopLookDamaged(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		outdated := f.router(f.Store)
		f.config.MasterKey = keys.New()
		f.ok(f.RotateMasterKey(f.Context(), f.config.MasterKey))
		f.Store = f.openAgain()
		f.write("a", func(c *app.Change) { c.DestroyShop = true })
		f.write("a", func(c *app.Change) { c.Shop, c.SaveShop = &domain.Shop{ID: "a"}, true })
		f.receive("a", "order")
		for range 2 {
			f.equal("refused", errors.Is(outdated.read()(), errRotated), true)
		}
		f.router(f.Store).routeAll()
		f.equal("outcomes", f.routed("a"), []string{"order"})
	})
}

func TestARunWritesNothingBeforeItsCommitOrAfterItsRollback(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		f.receive("a", "1")
		node := f.router(f.Store)
		node.read()
		run := node.feed.current
		ack, err := node.AckMessageQuery(wsql.AckMessageQueryParams{ConsumerGroup: "route"})
		f.ok(err)
		_, err = run.ExecContext(f.Context(), ack.Query, ack.Args...)
		f.ok(err)
		f.ok(run.Rollback())
		f.equal("after the rollback", f.routed("a"), []string{})
		node.routeAll()
		f.equal("when offered again", f.routed("a"), []string{"1"})
	})
}

func TestARunThatConflictsIsOfferedAgainWhole(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		f.receive("b", "1")
		f.receive("a", "2")
		node := f.router(f.Store)
		end := node.read()
		f.write("a", func(c *app.Change) { c.Shop, c.SaveShop = &domain.Shop{ID: "a", Name: "Renamed"}, true })
		f.equal("refused", errors.Is(end(), app.ErrConflict), true)
		f.equal("the other shop's", f.routed("b"), []string{})
		f.ok(node.read()())
		f.equal("outcomes", append(f.routed("b"), f.routed("a")...), []string{"1", "2"})
	})
}
