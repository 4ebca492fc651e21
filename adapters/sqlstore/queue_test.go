package sqlstore

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/ThreeDotsLabs/watermill/message"

	"notify/app"
	"notify/domain"
)

// worker is a process that claims only when the test says so, and holds what it gets.
type worker struct {
	f     *fixture
	store *Store
	feed  *TaskFeed
	// held has the messages in hand by their task's name.
	held map[string]*message.Message
}

func (f *fixture) worker(pools ...domain.Pool) *worker {
	store := f.openAgain()
	w := &worker{f: f, store: store, feed: store.TaskFeed(FeedConfig{Pools: pools}), held: map[string]*message.Message{}}
	store.tasks.Store(w.feed)
	f.Cleanup(func() { f.ok(w.feed.Close()) })
	return w
}

func named(name string) domain.Job { return domain.Job{Schedule: &domain.RuleJob{Rule: name}} }

func (f *fixture) enqueue(shop string, queue domain.Queue, lane string, in time.Duration, names ...string) {
	f.write(shop, func(tx app.Tx) {
		for _, name := range names {
			tx.Enqueue(domain.Task{Job: named(name), Queue: queue, Lane: lane, Due: tx.Now().Add(in)})
		}
	})
}

// holding claims all that is due and returns the names of the tasks in hand.
func (w *worker) holding() []string {
	w.f.Helper()
	for {
		_, err := w.feed.look()
		w.f.ok(err)
		wake, err := w.store.nextWake(w.f.Context(), w.feed.openClaims(w.f.now(), nil).pools)
		if w.f.ok(err); wake > w.f.clock.Load() {
			break
		}
	}
	for len(w.held) < w.feed.count() {
		msg := <-w.feed.messages
		_, job, err := w.feed.task(msg)
		w.f.ok(err)
		w.held[job.Schedule.Rule] = msg
	}
	return slices.Sorted(maps.Keys(w.held))
}

func (w *worker) expect(what string, names ...string) {
	w.f.Helper()
	w.f.equal(what, w.holding(), names)
}

// settle records an outcome, with an entry that bears the task's name.
func (w *worker) settle(name string, next app.Next) error {
	lease, job, err := w.feed.task(w.held[name])
	w.f.ok(err)
	next.Job = job
	err = w.store.Settle(w.f.Context(), lease, func(tx app.Tx) (app.Next, error) {
		tx.Append(note(name), nil)
		return next, nil
	})
	w.feed.release(w.held[name].UUID)
	delete(w.held, name)
	return err
}

func (w *worker) finish(names ...string) {
	w.f.Helper()
	for _, name := range names {
		w.f.ok(w.settle(name, app.Next{}))
	}
}

var wide = domain.Queue{Name: "wide", Width: 64}

func TestAWorkerWhoseLeaseHasPassedCannotOverwriteANewerOutcome(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		frozen, other := f.worker(), f.worker()
		f.enqueue("a", wide, "lane", 0, "task")
		frozen.expect("first claim", "task")
		f.advance(leaseTerm - time.Millisecond)
		other.expect("within the lease")
		f.advance(time.Millisecond)
		other.expect("after it", "task")
		lease, _, _ := other.feed.task(other.held["task"])
		f.equal("known to be interrupted", lease.Interrupted, true)

		other.finish("task")
		if err := frozen.settle("task", app.Next{Again: f.now()}); !errors.Is(err, domain.ErrLeaseLost) {
			f.Errorf("the late outcome gave %v", err)
		}
		f.equal("outcomes", f.subjects("a", app.EntryFilter{}), []string{"task"})
		other.expect("afterwards")
	})
}

func TestALiveWorkerKeepsItsLease(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		slow, other := f.worker(), f.worker()
		f.enqueue("a", wide, "", 0, "task")
		for range 5 {
			slow.expect("in hand", "task")
			f.advance(leaseTerm / 2)
			other.expect("the other")
		}
		// Even a lease that has run out stands until another worker claims the task.
		f.advance(time.Hour)
		slow.expect("after an outage", "task")
		slow.finish("task")
	})
}

func TestALaneRunsInOrderAcrossQueuesWhileOthersPass(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		w := f.worker()
		f.enqueue("a", wide, "order", 0, "created", "paid")
		f.enqueue("a", domain.Queue{Name: "other", Width: 1}, "order", 0, "cancelled")
		f.enqueue("b", wide, "order", 0, "another shop's")
		w.expect("heads", "another shop's", "created")
		w.finish("another shop's")

		f.ok(w.settle("created", app.Next{Again: f.now().Add(time.Minute)}))
		w.expect("while the head waits for its retry")
		f.advance(time.Minute)
		for _, name := range []string{"created", "paid", "cancelled"} {
			w.expect("in turn", name)
			w.finish(name)
		}
	})
}

func TestATimerJoinsItsLaneOnlyWhenDueAndThenWaitsForWhatRuns(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		w := f.worker()
		f.enqueue("a", wide, "order", time.Second, "timer")
		f.enqueue("a", wide, "order", 0, "urgent", "later")
		w.expect("before it is due", "urgent")
		f.advance(time.Second)
		w.expect("when due", "urgent")
		w.finish("urgent")
		w.expect("next", "timer")
		w.finish("timer")
		w.expect("last", "later")
	})
}

func TestAQueuesWidthHoldsAcrossProcessesAndGrowsWithSuccess(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		one, two := f.worker(), f.worker()
		f.enqueue("a", domain.Queue{Name: "api", Width: 3}, "", 0, "1", "2", "3", "4", "5", "6", "7", "8")
		one.expect("a new gate", "1", "2")
		two.expect("the other process")
		one.finish("1")
		one.expect("widened", "2", "3", "4")
		one.finish("2")
		one.expect("at its full width", "3", "4", "5")
		f.advance(fullShopRecheck)
		two.expect("the other process still")
		f.ok(one.settle("3", app.Next{Again: f.now().Add(time.Hour), Failed: true}))
		one.expect("narrowed by a failure", "4", "5")
	})
}

func TestAShutQueueOpensInTimeOrWhenWoken(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		w, queue := f.worker(), domain.Queue{Name: "chat", Width: 1}
		f.enqueue("a", queue, "", 0, "1", "2", "3")
		f.write("a", func(tx app.Tx) {
			tx.Enqueue(domain.Task{Job: named("held"), Queue: queue, Due: domain.Never})
			tx.Enqueue(domain.Task{Job: named("fixed"), Queue: queue, Due: tx.Now().Add(time.Hour), Fixed: true})
		})
		for _, name := range []string{"1", "2"} {
			w.expect("open", name)
			f.ok(w.settle(name, app.Next{QueueAt: f.now().Add(time.Minute)}))
			w.expect("shut")
			f.advance(time.Minute - time.Second)
			w.expect("still shut")
			if name == "1" {
				f.advance(time.Second)
			}
		}
		f.write("a", func(tx app.Tx) { tx.Wake(queue.Name) })
		for _, name := range []string{"3", "held"} {
			w.expect("woken", name)
			w.finish(name)
		}
		w.expect("the fixed one waits on")
	})
}

func TestTasksWithOneKeyMergeUntilOneIsClaimed(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		w := f.worker()
		keyed := func(name string, in time.Duration) {
			f.write("a", func(tx app.Tx) {
				tx.Enqueue(domain.Task{Job: named(name), Queue: wide, Lane: "k", Key: "k", Due: tx.Now().Add(in)})
			})
		}
		keyed("first", time.Hour)
		keyed("sooner", 0)
		keyed("later", 2*time.Hour)
		w.expect("merged, at the earliest time", "first")
		keyed("again", 0)
		w.finish("first")
		w.expect("asked for while it ran", "again")
		w.finish("again")
		f.advance(3 * time.Hour)
		w.expect("nothing more")
	})
}

func TestAShopWithTenThousandQueuedDoesNotDelayAnother(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		names := make([]string, 10_000)
		for i := range names {
			names[i] = fmt.Sprintf("a%05d", i)
		}
		for chunk := range slices.Chunk(names, 500) {
			f.enqueue("a", wide, "", 0, chunk...)
		}
		f.enqueue("b", wide, "", 0, "b")
		f.worker().expect("the first claim", "a00000", "a00001", "b")
	})
}

// Whatever fails, waits or dies, every task ends once, and no lane has two running or ends out of order.
func TestRandomWorkKeepsEveryLanesOrder(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		const tasks, lanes = 120, 7
		random := rand.New(rand.NewPCG(1, 2))
		queues := []domain.Queue{wide, {Name: "narrow", Width: 1}, {Name: "api", Width: 3}}
		workers := []*worker{f.worker(), f.worker()}
		laneOf, ended := map[string]int{}, map[int][]string{}
		for queued, left, steps := 0, tasks, 0; left > 0; steps++ {
			if steps > 50*tasks {
				f.Fatalf("%d tasks are stuck", left)
			}
			if queued < tasks && random.IntN(3) > 0 {
				name := fmt.Sprintf("%03d", queued)
				laneOf[name], queued = random.IntN(lanes), queued+1
				f.enqueue("a", queues[random.IntN(len(queues))], fmt.Sprint(laneOf[name]), 0, name)
			}
			running := map[int]string{}
			for _, w := range workers {
				for _, name := range w.holding() {
					if other, twice := running[laneOf[name]]; twice {
						f.Fatalf("%s and %s run in one lane", other, name)
					}
					running[laneOf[name]] = name
				}
			}
			w := workers[random.IntN(len(workers))]
			held := w.holding()
			if len(held) == 0 {
				f.advance(time.Second)
				continue
			}
			switch name := held[random.IntN(len(held))]; random.IntN(8) {
			case 0:
				w.feed.release(w.held[name].UUID) // as if its process had died
				delete(w.held, name)
			case 1:
				f.ok(w.settle(name, app.Next{Again: f.now().Add(3 * time.Second), Failed: true}))
			default:
				w.finish(name)
				ended[laneOf[name]], left = append(ended[laneOf[name]], name), left-1
			}
		}
		for lane, names := range ended {
			f.equal(fmt.Sprint("lane ", lane), names, slices.Compact(slices.Sorted(slices.Values(names))))
		}
	})
}
