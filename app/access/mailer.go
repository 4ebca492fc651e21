package access

import (
	"cmp"
	"context"
	"encoding/json"
	"log/slog"
	"sync"
	"time"

	"github.com/google/uuid"

	"notify/app"
	"notify/app/deliver"
	"notify/domain"
)

// MailStore keeps the letters that wait, and counts those that were sent.
type MailStore interface {
	app.Store
	app.Quotas
	// Seal encrypts what a command must not hold in clear, and Unseal undoes that.
	Seal(plain []byte) []byte
	Unseal(sealed []byte) ([]byte, error)
	// LetterStates leaves out the keys of which nothing is known.
	LetterStates(ctx context.Context, shopID string, keys []string) (map[string]domain.LetterState, error)
}

// Mailer sends Notify's own emails. All but the welcome wait in app.SystemShop, so no shop's log or people see them.
type Mailer struct {
	Store     MailStore
	Links     Links
	Channels  deliver.Channels
	Endpoints deliver.Endpoints
	Writer    deliver.NoticeWriter
	Notices   NoticeChecker
	Log       *slog.Logger

	awaited sync.Map // a letter's id to a chan error
}

func (m *Mailer) traits() deliver.Traits {
	return m.Channels.Traits(domain.Destination{Type: deliver.MailType})
}

func (m *Mailer) task(l letter, cmd domain.SendLetter, due time.Time) domain.Task {
	traits := m.traits()
	task := domain.Task{Command: cmd, Due: due, Queue: domain.Queue{Name: deliver.LetterQueue, Width: traits.Parallel, Pool: traits.Pool.Name, First: true}}
	if l.Kind == domain.NoticeSignIn {
		task.Priority = domain.Urgent
	}
	if l.Notice != nil {
		// A newer word on a trouble must not pass one that is being sent.
		task.Lane = m.Store.Fingerprint("notice letter", l.Shop, l.Notice.Topic, l.To)
	}
	return task
}

// queue returns once the letters are on disk.
func (m *Mailer) queue(ctx context.Context, letters ...letter) (unsent error) {
	change := m.newChange()
	for _, l := range letters {
		if m.traits().Unavailable {
			m.giveUp(ctx, change, l, domain.FaultMailNotConfigured)
			unsent = &MailError{Fault: domain.FaultMailNotConfigured}
			continue
		}
		if err := m.enqueue(change, l, time.Time{}); err != nil {
			return err
		}
	}
	if len(change.Tasks)+len(change.Letters) == 0 {
		return unsent
	}
	_, err := m.Store.Commit(ctx, change)
	return cmp.Or(err, unsent)
}

func (m *Mailer) enqueue(change *app.Change, l letter, due time.Time) error {
	l.ID, l.QueuedAt = cmp.Or(l.ID, uuid.NewString()), change.Now
	plain, err := json.Marshal(l)
	if err != nil {
		return err
	}
	change.Enqueue(m.task(l, domain.SendLetter{Sealed: m.Store.Seal(plain)}, due))
	m.note(change, l, domain.LetterWaiting, "")
	return nil
}

func (m *Mailer) newChange() *app.Change {
	return &app.Change{ShopID: app.SystemShop, Now: m.Store.Now()}
}

// post queues letters for someone who wants to know how they went, and waits a little for that.
// It returns why one has not gone, preferring a failure to a wait.
func (m *Mailer) post(ctx context.Context, letters ...letter) (unsent error) {
	const patience = 3 * time.Second
	note := func(err error) {
		if err != nil && (unsent == nil || MailWaits(unsent)) {
			unsent = err
		}
	}
	var results []chan error
	for _, l := range letters {
		l.ID = uuid.NewString()
		result := make(chan error, 1)
		m.awaited.Store(l.ID, result)
		defer m.awaited.Delete(l.ID)
		if err := m.queue(ctx, l); err != nil {
			note(err)
			continue
		}
		results = append(results, result)
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for _, result := range results {
		select {
		case err := <-result:
			note(err)
		case <-ctx.Done():
			note(&MailError{Waits: true})
		}
	}
	return unsent
}

// report lets whoever waits know how a letter's first turn went. As a rule the process that
// queues a task also runs it. If another does, the letter is reported as waiting.
func (m *Mailer) report(ctx context.Context, turn *app.Change, id string, unsent error) {
	awaited, _ := m.awaited.LoadAndDelete(id)
	result, ok := awaited.(chan error)
	if !ok {
		return
	}
	if len(turn.Letters) > 0 {
		// Their next page shows the letter's state, and may be read before the turn is committed.
		early := m.newChange()
		early.Letters = turn.Letters
		_, _ = m.Store.Commit(ctx, early) // the turn saves it too
	}
	result <- unsent
}

// sendNow is for the command line, where no server may be running. It queues the letter only if it has to wait.
func (m *Mailer) sendNow(ctx context.Context, l letter) error {
	l.ID = uuid.NewString()
	outcome, err := m.attempt(ctx, l)
	switch {
	case err != nil, outcome.Disposition == domain.Accepted:
		return err
	case outcome.Disposition != domain.Retry:
		return &MailError{Fault: outcome.Fault}
	}
	if err := m.queue(ctx, l); err != nil {
		return err
	}
	return &MailError{Fault: outcome.Fault, Waits: true}
}
