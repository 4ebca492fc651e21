package sqlstore

import (
	"testing"
	"time"

	"notify/app"
	"notify/domain"
)

func observing(order string, due time.Time) domain.Task {
	job := domain.ProcessJob{Source: "s", Signal: domain.Signal{Entity: domain.Entity{Kind: domain.KindOrder, ID: order}}}
	return domain.Task{Job: domain.Job{Process: &job}, Queue: wide, Lane: order, Due: due}
}

func noting(order, status string) domain.Entry {
	return domain.Entry{Fact: domain.OrdersNoted{Source: "s", Orders: []domain.OrderState{{ID: order, Status: status}}}}
}

// eitherWay takes a webhook's topic for an order, and notes which way it went and what its shortcut knew.
func eitherWay(view app.View, entry domain.Entry) (app.Routing, error) {
	payload, err := view.Payload(entry.ID)
	if err != nil {
		return app.Routing{}, err
	}
	order := payload.Webhook.Topic
	task := observing(order, entry.At)
	try := func(known *domain.OrderState) *app.Effect {
		effect, story := &app.Effect{Entries: 1}, order+" at once"
		if known != nil {
			story += " from " + known.Status
		}
		switch order {
		case "costly":
			return nil
		case "panics":
			panic("a bug")
		case "large":
			effect.Entries = routingEntities + 1
		}
		effect.Record = func(tx app.Tx) error {
			tx.Append(note(story), nil)
			tx.Append(noting(order, "seen"), nil)
			return nil
		}
		return effect
	}
	return app.Routing{Shortcut: &app.Shortcut{Task: task, Try: try}, Apply: func(tx app.Tx) error {
		tx.Append(note(order+" queued"), nil)
		tx.Enqueue(task)
		return nil
	}}, nil
}

func TestAShortcutIsTakenOnlyWhereItsTaskWouldRunAtOnce(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		f.write("a", func(tx app.Tx) {
			tx.Append(noting("known", "new"), nil)
			tx.Enqueue(observing("busy", tx.Now()))
		})
		f.receive("b", "known", "busy")
		f.receive("a", "first", "known", "busy", "first", "costly", "costly", "panics", "large")
		f.router(f.Store, eitherWay).routeAll()
		f.equal("ways", f.routed("a"), []string{
			"first at once", "known at once from new", "busy queued", "first queued", "costly queued", "costly queued", "panics queued", "large queued",
		})
		f.equal("another shop's", f.routed("b"), []string{"known at once", "busy at once"})
	})
}

func TestAShortcutGivesWayToWhatHappenedSinceItWasTried(t *testing.T) {
	meanwhile := func(tx app.Tx) error {
		tx.Enqueue(observing("joined", tx.Now()))
		tx.Append(noting("changed", "paid"), nil)
		return nil
	}
	for name, before := range map[string]func(f *fixture, commit func() error){
		"in an earlier commit": func(f *fixture, commit func() error) {
			f.ok(f.Write(f.Context(), "a", meanwhile))
			f.ok(commit())
		},
		"in the same commit": func(f *fixture, commit func() error) {
			f.inOneCommit(func() error { return f.Write(f.Context(), "a", meanwhile) }, commit)
		},
	} {
		t.Run(name, func(t *testing.T) {
			eachEngine(t, func(f *fixture) {
				f.receive("a", "joined", "changed", "untouched")
				before(f, f.router(f.Store, eitherWay).read())
				f.equal("ways", f.routed("a"), []string{"joined queued", "changed queued", "untouched at once"})
			})
		})
	}
}

func TestRoutingThatIsBehindTakesNoShortcut(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		orders := make([]string, routingBatch)
		for i := range orders {
			orders[i] = domain.EntryID(i).String()
		}
		f.receive("a", orders...)
		f.ok(f.router(f.Store, eitherWay).read()())
		f.equal("the first", f.routed("a")[0], "0 queued")
	})
}
