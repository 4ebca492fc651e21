package sqlstore

import (
	"testing"
	"time"

	"notify/app"
	"notify/domain"
)

var single = domain.Gate{Name: "single", Width: 1}

// add queues a task that is due now.
func (f *fixture) add(shop, name string, task domain.Task) {
	f.advance(time.Millisecond)
	f.write(shop, func(tx app.Tx) {
		task.Job, task.Due = named(name), tx.Now()
		tx.Enqueue(task)
	})
}

// inTurn expects exactly these tasks, one at a time.
func (w *worker) inTurn(names ...string) {
	w.f.Helper()
	for _, name := range names {
		w.expect("in turn", name)
		w.f.advance(time.Millisecond)
		w.finish(name)
	}
	w.expect("in the end")
}

func TestAGateGivesItsTasksByPriorityAndThenByAge(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		f.add("a", "bulk", domain.Task{Gate: single, Priority: domain.Bulk})
		f.add("a", "live", domain.Task{Gate: single})
		f.add("a", "later", domain.Task{Gate: single})
		f.add("a", "urgent", domain.Task{Gate: single, Priority: domain.Urgent})
		f.worker().inTurn("urgent", "live", "later", "bulk")
	})
}

func TestATaskHurriesThoseAheadInItsLaneAndOvertakesNone(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		f.add("a", "other bulk", domain.Task{Gate: single, Lane: "1", Priority: domain.Bulk})
		f.add("a", "created", domain.Task{Gate: single, Lane: "2", Priority: domain.Bulk})
		f.add("a", "other live", domain.Task{Gate: single, Lane: "3"})
		f.add("a", "paid", domain.Task{Gate: single, Lane: "2", Priority: domain.Urgent})
		f.worker().inTurn("created", "paid", "other live", "other bulk")
	})
}

func TestTheTwinsOfAMassEventAreNotHurriedWhicheverComesFirst(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		f.add("a", "early twin", domain.Task{Gate: single, Lane: "1", Twin: "changed"})
		f.add("a", "mass 1", domain.Task{Gate: single, Lane: "1", Twin: "changed", Priority: domain.Bulk})
		f.add("a", "mass 2", domain.Task{Gate: single, Lane: "2", Twin: "changed", Priority: domain.Bulk})
		f.add("a", "mass 3", domain.Task{Gate: single, Lane: "3", Twin: "changed", Priority: domain.Bulk})
		f.add("a", "late twin", domain.Task{Gate: single, Lane: "2", Twin: "changed"})
		f.add("a", "news", domain.Task{Gate: single, Lane: "4", Twin: "changed"})
		f.advance(twinSpan)
		f.add("a", "no twin", domain.Task{Gate: single, Lane: "3", Twin: "changed"})
		f.worker().inTurn("news", "mass 3", "no twin", "early twin", "mass 1", "mass 2", "late twin")
	})
}

func TestShopsTakeTurnsAtAPoolAndAFirstGatePassesThem(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		mail := domain.Gate{Name: "mail", Width: 8, Pool: "mail"}
		for _, name := range []string{"a1", "a2", "a3"} {
			f.add("a", name, domain.Task{Gate: mail})
		}
		f.add("b", "b1", domain.Task{Gate: mail})
		f.add("b", "b2", domain.Task{Gate: mail})
		f.add("b", "sign in", domain.Task{Gate: domain.Gate{Name: "links", Width: 1, Pool: "mail", First: true}})
		f.worker(domain.Pool{Name: "mail", Size: 1}).inTurn("sign in", "a1", "b1", "a2", "b2", "a3")
	})
}

func TestGatesThatHangOrFailLeaveThePoolsReserveToOthers(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		w := f.worker(domain.Pool{Name: "api", Size: 4, Reserved: 3})
		at := func(gate string) domain.Task {
			return domain.Task{Gate: domain.Gate{Name: gate, Width: 3, Pool: "api"}}
		}
		f.add("a", "x1", at("x"))
		f.add("a", "x2", at("x"))
		f.add("a", "y1", at("y"))
		f.add("a", "y2", at("y"))
		w.expect("one gate has the spare seat", "x1", "x2", "y1")
		f.ok(w.settle("y1", app.Next{Again: f.now(), Failed: true}))
		w.expect("the failing gate waits for it", "x1", "x2")
		f.add("b", "healthy", at("z"))
		w.expect("another shop", "healthy", "x1", "x2")
		w.finish("x2")
		w.expect("the spare seat is free", "healthy", "x1", "y1")
	})
}

func TestWaitingForAFullPoolOrGateWritesOnlyToRenewLeases(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		w := f.worker(domain.Pool{Name: "api", Size: 1})
		for _, name := range []string{"x1", "x2", "y1", "z1"} {
			f.add("a", name, domain.Task{Gate: domain.Gate{Name: name[:1], Width: 1, Pool: "api"}})
		}
		f.add("b", "s1", domain.Task{Gate: single})
		f.add("b", "s2", domain.Task{Gate: single})
		w.expect("at first", "s1", "x1")
		before := w.store.writer.commits.Load()
		for range 600 {
			f.advance(100 * time.Millisecond)
			_, err := w.feed.look()
			f.ok(err)
		}
		if commits := w.store.writer.commits.Load() - before; commits > 30 {
			f.Errorf("a minute of waiting took %d commits", commits)
		}
		w.expect("after a minute", "s1", "x1")
	})
}

func TestWhatWasScheduledWhileTheClockWasAheadKeepsItsLength(t *testing.T) {
	for _, restarts := range []bool{false, true} {
		t.Run(map[bool]string{false: "running", true: "restarted"}[restarts], func(t *testing.T) {
			eachEngine(t, func(f *fixture) {
				w := f.worker()
				f.enqueue("a", wide, "", 2*time.Hour, "from before")
				f.advance(time.Hour)
				f.enqueue("a", single, "", 0, "throttled")
				w.expect("while ahead", "throttled")
				f.ok(w.settle("throttled", app.Next{Again: f.now(), GateAt: f.now().Add(time.Second)}))
				f.enqueue("a", wide, "", time.Minute, "retry")
				f.enqueue("b", wide, "", 0, "due")
				f.advance(-time.Hour)
				if restarts {
					w = f.worker()
					f.ok(w.store.noteStoredTimes(f.Context()))
				}
				for _, step := range []struct {
					after time.Duration
					name  string
				}{{0, "due"}, {time.Second, "throttled"}, {59 * time.Second, "retry"}, {119 * time.Minute, "from before"}} {
					if step.after > 0 {
						f.advance(step.after - time.Millisecond)
						w.expect("just before " + step.name)
						f.advance(time.Millisecond)
					}
					w.expect("on time", step.name)
					w.finish(step.name)
				}
			})
		})
	}
}
