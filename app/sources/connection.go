package sources

import (
	"context"
	"errors"
	"sync"
	"time"

	"notify/app"
	"notify/domain"
)

// QuickRetry is the first wait after a failure of an API, since most pass in seconds.
const QuickRetry = 3 * time.Second

var errSourceChanged = errors.New("the source was changed while it was in use")

// Session implements Connection for one task.
type Session struct {
	store  app.Store
	types  Types
	shopID string

	mutex    sync.Mutex
	source   domain.Source
	throttle time.Time
	vanished domain.WebhooksVanished
}

// NewSession begins a task's use of a source.
func NewSession(store app.Store, types Types, shopID string, source domain.Source) *Session {
	return &Session{store: store, types: types, shopID: shopID, source: source}
}

func (s *Session) ShopID() string { return s.shopID }

func (s *Session) Source() domain.Source {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.source
}

func (s *Session) Remember(ctx context.Context, edit func([]byte) ([]byte, error)) error {
	seen := s.Source()
	var saved domain.Source
	// What an API has handed out once, such as a signature key, must be kept even if the task's time is up.
	err := app.Update(context.WithoutCancel(ctx), s.store, s.shopID, domain.Actor{}, func(_ app.View, change *app.Change) (err error) {
		source := change.EditShop().Source(seen.ID)
		if source == nil || !s.types.SameAccount(*source, seen) || source.State.InstallStatus == domain.Uninstalled {
			return errSourceChanged
		}
		source.State.Memory, err = edit(source.State.Memory)
		saved = *source
		return err
	})
	if err != nil {
		return err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.source = saved
	return nil
}

func (s *Session) Throttle(until time.Time) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.throttle = domain.Later(s.throttle, until)
}

func (s *Session) Vanished(topics []string, seen time.Time) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.vanished = domain.WebhooksVanished{Source: s.source.ID, Topics: topics, Since: seen}
}

// logVanished logs what was given to Vanished, if anything. checked is when a routine check last saw the registrations whole.
func (s *Session) logVanished(change *app.Change, checked time.Time) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if fact := s.vanished; len(fact.Topics) > 0 {
		fact.Since = domain.Earlier(domain.Later(fact.Since, checked), change.Now)
		change.Log(0, fact)
	}
}

// ThrottledUntil is the latest time that was given to Throttle.
func (s *Session) ThrottledUntil() time.Time {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.throttle
}

// ProblemIn separates what a source's API did from a failure of Notify's own.
func ProblemIn(err error) (*domain.SourceError, error) {
	if problem, ok := errors.AsType[*domain.SourceError](err); ok {
		return problem, nil
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return &domain.SourceError{Fault: domain.FaultSourceDown, Detail: domain.Because("fetch.timeout")}, nil
	}
	return nil, err
}

// FaultOf is empty for no problem.
func FaultOf(problem *domain.SourceError) domain.Fault {
	if problem == nil {
		return ""
	}
	return problem.Fault
}

// sameProblem keeps an outage, whose particulars vary from call to call, to one entry.
// It compares the English, since a stored detail may be a sentence and not a code.
func sameProblem(a, b *domain.SourceError) bool {
	return FaultOf(a) == FaultOf(b) && (a == nil || a.Fault == domain.FaultSourceDown || a.Error() == b.Error())
}

// Problem returns what keeps a source that is switched on from working, if anything does.
func Problem(source domain.Source) *domain.SourceError {
	switch {
	case source.Disabled:
		return nil
	case source.State.InstallStatus == domain.Suspended:
		return &domain.SourceError{Fault: domain.FaultSuspended}
	case source.State.InstallStatus == domain.Uninstalled:
		return &domain.SourceError{Fault: domain.FaultUninstalled}
	case source.State.Problem != nil:
		return source.State.Problem
	case source.State.AccessRefused():
		return &domain.SourceError{Fault: domain.FaultAccessRefused}
	}
	return source.State.CatchUpProblem
}
