package sqlstore

import (
	"encoding/json"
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
	f        *fixture
	store    *Store
	feed     *TaskFeed
	messages <-chan *message.Message
	// held has the messages in hand by their task's name.
	held map[string]*message.Message
}

func (f *fixture) worker(pools ...domain.Pool) *worker {
	store := f.openAgain()
	w := &worker{f: f, store: store, feed: store.TaskFeed(FeedConfig{Pools: pools}), held: map[string]*message.Message{}}
	var err error
	w.messages, err = w.feed.Subscribe(f.Context(), domain.RunSchedule{}.Name())
	f.ok(err)
	store.tasks.Store(w.feed)
	f.Cleanup(func() { f.ok(w.feed.Close()) })
	return w
}

func named(name string) domain.Command { return domain.RunSchedule{Rule: name} }

func (f *fixture) enqueue(shop string, queue domain.Queue, lane string, in time.Duration, names ...string) {
	f.write(shop, func(c *app.Change) {
		for _, name := range names {
			c.Enqueue(domain.Task{Command: named(name), Queue: queue, Lane: lane, Due: c.Now.Add(in)})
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
		msg := <-w.messages
		var cmd domain.RunSchedule
		w.f.ok(json.Unmarshal(msg.Payload, &cmd))
		w.held[cmd.Rule] = msg
	}
	return slices.Sorted(maps.Keys(w.held))
}

func (w *worker) expect(what string, names ...string) {
	w.f.Helper()
	w.f.equal(what, w.holding(), names)
}

// complete records an outcome, with an entry that bears the task's name.
func (w *worker) complete(name string, next app.Next) error {
	task, err := w.feed.Task(w.held[name])
	w.f.ok(err)
	if !next.Due.IsZero() {
		next.Command = named(name)
	}
	err = w.feed.Complete(w.f.Context(), task.Lease, &app.Change{ShopID: task.ShopID, Entries: []app.NewEntry{{Entry: note(name)}}, Next: next})
	w.feed.Release(w.held[name])
	delete(w.held, name)
	return err
}

func (w *worker) finish(names ...string) {
	w.f.Helper()
	for _, name := range names {
		w.f.ok(w.complete(name, app.Next{}))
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
		task, _ := other.feed.Task(other.held["task"])
		f.equal("known to be interrupted", task.Interrupted, true)

		other.finish("task")
		if err := frozen.complete("task", app.Next{Due: f.now()}); !errors.Is(err, domain.ErrLeaseLost) {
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

		f.ok(w.complete("created", app.Next{Due: f.now().Add(time.Minute)}))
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
		one.expect("a new queue", "1", "2")
		two.expect("the other process")
		one.finish("1")
		one.expect("widened", "2", "3", "4")
		one.finish("2")
		one.expect("at its full width", "3", "4", "5")
		f.advance(fullShopRecheck)
		two.expect("the other process still")
		f.ok(one.complete("3", app.Next{Due: f.now().Add(time.Hour), Failed: true}))
		one.expect("narrowed by a failure", "4", "5")
	})
}

func TestAShutQueueOpensInTimeOrWhenWoken(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		w, queue := f.worker(), domain.Queue{Name: "chat", Width: 1}
		f.enqueue("a", queue, "", 0, "1", "2", "3")
		f.write("a", func(c *app.Change) {
			c.Enqueue(domain.Task{Command: named("held"), Queue: queue, Due: domain.Never})
			c.Enqueue(domain.Task{Command: named("fixed"), Queue: queue, Due: c.Now.Add(time.Hour), Fixed: true})
		})
		for _, name := range []string{"1", "2"} {
			w.expect("open", name)
			f.ok(w.complete(name, app.Next{ShutUntil: f.now().Add(time.Minute)}))
			w.expect("shut")
			f.advance(time.Minute - time.Second)
			w.expect("still shut")
			if name == "1" {
				f.advance(time.Second)
			}
		}
		f.write("a", func(c *app.Change) { c.Wake(queue.Name) })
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
			f.write("a", func(c *app.Change) {
				c.Enqueue(domain.Task{Command: named(name), Queue: wide, Lane: "k", Key: "k", Due: c.Now.Add(in)})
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
				w.feed.Release(w.held[name]) // as if its process had died
				delete(w.held, name)
			case 1:
				f.ok(w.complete(name, app.Next{Due: f.now().Add(3 * time.Second), Failed: true}))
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

func TestATaskOfAnUnknownKindIsLeftAsItIsAndHoldsUpNoOther(t *testing.T) {
	eachEngine(t, func(f *fixture) {
		const future = `{"from_a_newer_version":{"answer":42}}`
		f.enqueue("a", wide, "", 0, "unknown")
		_, err := f.execAlone(f.Context(), `UPDATE tasks SET job = ?`, future)
		f.ok(err)
		w := f.worker()
		for range 3 {
			f.enqueue("a", wide, "", 0, "known")
			w.expect("in hand", "known")
			w.finish("known")
			f.advance(leaseTerm)
		}
		var jobs []string
		f.ok(f.pool(f.Context()).selectAll(&jobs, `SELECT job FROM tasks`))
		f.equal("what is left", jobs, []string{future})
	})
}
