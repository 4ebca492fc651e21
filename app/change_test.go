package app_test

import (
	"errors"
	"testing"

	"notify/adapters/sandbox/testshop"
	"notify/app"
	"notify/domain"
)

func TestAChangeRefersToItsOwnEntriesAndTheStoreFillsTheirIDsIn(t *testing.T) {
	s := testshop.New(t).Apply(testshop.File)
	change := s.Task().Change()
	first := change.Append(domain.Entry{Fact: domain.DeliveriesPlanned{}}, nil)
	change.Log(first, domain.EventRepeated{First: first})
	change.Enqueue(domain.Task{Command: domain.FanOut{Plan: first}, Queue: app.LocalQueue})

	ids := testshop.Must(s.Commit(t.Context(), change)).Entries

	second := testshop.Must(app.EntryByID(s.Task().View, ids[1]))
	testshop.Equal(t, "trace", second.Trace, ids[0])
	testshop.Equal(t, "fact", second.Fact, domain.Fact(domain.EventRepeated{First: ids[0]}))
	testshop.Equal(t, "task", testshop.Pending[domain.FanOut](s), []domain.FanOut{{Plan: ids[0]}})
}

func TestAChangeThatIsOutOfDateWritesNothingOrElseItsFallback(t *testing.T) {
	s := testshop.New(t).Apply(testshop.File)
	change, fallback := s.Task().Change(), &app.Change{ShopID: testshop.ID}
	change.Log(0, domain.DigestClosed{Rule: "decided"})
	fallback.Log(0, domain.DigestClosed{Rule: "fallback"})
	s.Apply(testshop.File + "name: Renamed")

	testshop.Equal(t, "alone", s.Try(change), app.ErrConflict)
	change.Otherwise = fallback
	testshop.Equal(t, "with a fallback", s.Try(change), nil)
	testshop.Equal(t, "logged", testshop.Facts[domain.DigestClosed](s), []domain.DigestClosed{{Rule: "fallback"}})
}

// unreadableShop is a view whose database has failed.
type unreadableShop struct{ app.View }

func (unreadableShop) Shop() (*domain.Shop, error) { return nil, errors.New("the database is away") }

func TestATaskThatCannotReadItsShopAgainDoesNotUndoALaterEdit(t *testing.T) {
	s := testshop.New(t).Apply(testshop.File)
	task := s.Task()
	task.View = unreadableShop{task.View}
	s.Apply(testshop.File + "name: Renamed")

	change := task.Change()
	change.EditShop().Destination("sales").State.Paused = domain.FaultWebhookGone

	testshop.Equal(t, "commit", s.Try(change), app.ErrConflict)
	testshop.Equal(t, "name", s.Task().Shop.Name, "Renamed")
}

func TestEditingTheShopLeavesTheCopyThatOthersReadAlone(t *testing.T) {
	s := testshop.New(t).Apply(testshop.File)
	change := s.Task().Change()
	change.EditShop().Destination("sales").State.Paused = domain.FaultWebhookGone

	testshop.Equal(t, "before the commit", s.Task().Shop.Destination("sales").State.Paused, "")
	testshop.Equal(t, "commit", s.Try(change), nil)
	testshop.Equal(t, "after it", s.Task().Shop.Destination("sales").State.Paused, domain.FaultWebhookGone)
}

func TestUpdateDecidesAgainOnWhatAnotherHasCommitted(t *testing.T) {
	s := testshop.New(t).Apply(testshop.File + "name: First")
	s.Meanwhile = func() { s.Apply(testshop.File + "name: Second") }

	err := app.Update(t.Context(), s, testshop.ID, domain.Actor{}, func(_ app.View, change *app.Change) error {
		change.EditShop().Name += " edited"
		return nil
	})

	testshop.Equal(t, "error", err, nil)
	testshop.Equal(t, "name", s.Task().Shop.Name, "Second edited")
}

func TestAChangeForAnErasedShopDoesNotReachItsNamesake(t *testing.T) {
	s := testshop.New(t).Apply(testshop.File)
	late := s.Task().Change()
	late.EditShop().Name = "The erased one"
	testshop.Equal(t, "erasing", s.Try(&app.Change{ShopID: testshop.ID, DestroyShop: true}), nil)

	testshop.Equal(t, "while there is none", s.Try(late), app.ErrConflict)
	s.Apply(testshop.File)
	testshop.Equal(t, "once the id is used again", s.Try(late), app.ErrConflict)
}

func TestCallOnceKeepsAResultButNotAFailure(t *testing.T) {
	task, calls := app.Task{Memo: &app.Memo{}}, 0
	call := func() (int, error) {
		if calls++; calls == 1 {
			return 0, app.ErrBusy
		}
		return calls, nil
	}
	_, err := app.CallOnce(task, call)
	testshop.Equal(t, "the first call", err, app.ErrBusy)
	testshop.Equal(t, "the second", testshop.Must(app.CallOnce(task, call)), 2)
	testshop.Equal(t, "the third", testshop.Must(app.CallOnce(task, call)), 2)
}

func TestEntriesAreStreamedAcrossPagesInEitherDirection(t *testing.T) {
	s := testshop.New(t).Apply(testshop.File)
	change := s.Task().Change()
	for count := range 4 {
		change.Log(0, domain.DataErased{Payloads: count})
	}
	testshop.Equal(t, "commit", s.Try(change), nil)

	for newest, want := range map[bool][]int{false: {0, 1, 2, 3}, true: {3, 2, 1, 0}} {
		var counts []int
		for entry, err := range app.Entries(s.Task().View, app.EntryFilter{Page: app.Page{Limit: 2, Newest: newest}, Types: domain.TypesOf(domain.DataErased{})}) {
			counts = append(counts, testshop.Must(entry, err).Fact.(domain.DataErased).Payloads)
		}
		testshop.Equal(t, "entries", counts, want)
	}
}
