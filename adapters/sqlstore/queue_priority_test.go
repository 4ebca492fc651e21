package sqlstore

import (
	"testing"
	"time"

	"notify/app"
	"notify/domain"
)

var single = domain.Queue{Name: "single", Width: 1}

// add queues a task that is due now.
func (f *fixture) add(shop, name string, task domain.Task) {
	f.advance(time.Millisecond)
	f.write(shop, func(c *app.Change) {
		task.Command, task.Due = named(name), c.Now
		c.Enqueue(task)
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

func TestAQueueGivesItsTasksByPriorityAndThenByAge(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		f.add("a", "bulk", domain.Task{Queue: single, Priority: domain.Bulk})
		f.add("a", "live", domain.Task{Queue: single})
		f.add("a", "later", domain.Task{Queue: single})
		f.add("a", "urgent", domain.Task{Queue: single, Priority: domain.Urgent})
		f.worker().inTurn("urgent", "live", "later", "bulk")
	})
}

func TestATaskHurriesThoseAheadInItsLaneAndOvertakesNone(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		f.add("a", "other bulk", domain.Task{Queue: single, Lane: "1", Priority: domain.Bulk})
		f.add("a", "created", domain.Task{Queue: single, Lane: "2", Priority: domain.Bulk})
		f.add("a", "other live", domain.Task{Queue: single, Lane: "3"})
		f.add("a", "paid", domain.Task{Queue: single, Lane: "2", Priority: domain.Urgent})
		f.worker().inTurn("created", "paid", "other live", "other bulk")
	})
}

func TestTheTwinsOfAMassEventAreNotHurriedWhicheverComesFirst(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		add := func(name, order string, priority domain.Priority) {
			f.add("a", name, domain.Task{Queue: single, Lane: order, Twin: order + " changed", Priority: priority})
		}
		add("early twin", "1", domain.Live)
		for _, order := range []string{"1", "2", "3", "4"} {
			add("mass "+order, order, domain.Bulk)
		}
		add("twin 2", "2", domain.Live)
		add("twin 3", "3", domain.Live)
		add("news of 3", "3", domain.Live)
		add("other news", "5", domain.Live)
		f.advance(twinSpan)
		add("later news of 4", "4", domain.Live)
		f.worker().inTurn("other news", "mass 3", "twin 3", "news of 3", "mass 4", "later news of 4", "early twin", "mass 1", "mass 2", "twin 2")
	})
}

func TestALoneWebhookAfterAMassEventIsNoTwin(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		f.add("a", "mass 1", domain.Task{Queue: single, Lane: "1", Twin: "1", Priority: domain.Bulk})
		f.add("a", "mass 2", domain.Task{Queue: single, Lane: "2", Twin: "2", Priority: domain.Bulk})
		f.add("a", "news of 2", domain.Task{Queue: single, Lane: "2", Twin: "2"})
		f.worker().inTurn("mass 2", "news of 2", "mass 1")
	})
}

func TestShopsTakeTurnsAtAPoolAndAFirstQueuePassesThem(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		mail := domain.Queue{Name: "mail", Width: 8, Pool: "mail"}
		for _, name := range []string{"a1", "a2", "a3"} {
			f.add("a", name, domain.Task{Queue: mail})
		}
		f.add("b", "b1", domain.Task{Queue: mail})
		f.add("b", "b2", domain.Task{Queue: mail})
		f.add("b", "sign in", domain.Task{Queue: domain.Queue{Name: "links", Width: 1, Pool: "mail", First: true}})
		f.worker(domain.Pool{Name: "mail", Size: 1}).inTurn("sign in", "a1", "b1", "a2", "b2", "a3")
	})
}

func TestShopsThatHangOrFailLeaveThePoolsReserveToOthers(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		w := f.worker(domain.Pool{Name: "api", Size: 4, Reserved: 2})
		at := func(queue string) domain.Task {
			return domain.Task{Queue: domain.Queue{Name: queue, Width: 3, Pool: "api"}}
		}
		for _, name := range []string{"x1", "x2", "x3", "y1"} {
			f.add("a", name, at(name[:1]))
		}
		w.expect("one shop, whatever its queues", "x1", "x2")
		f.add("b", "z1", at("z"))
		w.expect("another shop", "x1", "x2", "z1")
		f.add("b", "z2", at("z"))
		w.expect("a second seat is not one of the reserve", "x1", "x2", "z1")
		f.advance(time.Millisecond)
		f.ok(w.complete("z1", app.Next{Due: f.now(), Failed: true}))
		w.expect("a queue that failed", "x1", "x2", "z2")
		w.finish("x1", "x2")
		for done := 0; done < 4; {
			for _, name := range w.holding() {
				w.finish(name)
				done++
			}
		}
		w.expect("in the end")
	})
}

func TestANarrowedQueueWidensOnlyOnceItsBacklogIsDone(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		w, narrowed := f.worker(), domain.Queue{Name: wide.Name, Width: 1}
		f.add("a", "1", domain.Task{Queue: wide})
		f.add("a", "2", domain.Task{Queue: narrowed})
		f.add("a", "3", domain.Task{Queue: wide})
		w.inTurn("1", "2", "3")
		f.enqueue("a", wide, "", 0, "4", "5")
		w.expect("afterwards", "4", "5")
	})
}

func TestWaitingForAFullPoolOrQueueWritesOnlyToRenewLeases(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		w := f.worker(domain.Pool{Name: "api", Size: 1})
		for _, name := range []string{"x1", "x2", "y1", "z1"} {
			f.add("a", name, domain.Task{Queue: domain.Queue{Name: name[:1], Width: 1, Pool: "api"}})
		}
		f.add("b", "s1", domain.Task{Queue: single})
		f.add("b", "s2", domain.Task{Queue: single})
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
				f.ok(w.complete("throttled", app.Next{Due: f.now(), ShutUntil: f.now().Add(time.Second)}))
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
