package app

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/google/uuid"

	"notify/domain"
)

const letterQueueName = "mail"

// letterLine is where Notify's own mail waits. It belongs to no shop, so no shop's log or people see it.
var letterLine = domain.Line{Shop: noShop}

// letter is one of Notify's own emails. Its link is made when it is sent, so that it works however late that is.
type letter struct {
	ID   string            `json:"id"`
	Kind domain.NoticeKind `json:"kind"`
	To   string            `json:"to"`
	// Shop is set for an invitation or a request to confirm, and Language for signing up.
	Shop     string          `json:"shop,omitempty"`
	Language domain.Language `json:"language,omitempty"`
	// Invitation is the secret of a link that the operator was shown too.
	Invitation string `json:"invitation,omitempty"`
	// Refund is given back if the letter is never sent.
	Refund []domain.Quota `json:"refund,omitempty"`
}

// MailError is one of Notify's own emails that has not been sent.
type MailError struct {
	// Fault is empty if the letter has not had its turn.
	Fault domain.Fault
	// Waits says that it is queued and will be tried again.
	Waits bool
}

func (e *MailError) Error() string {
	if e.Waits {
		return strings.TrimSpace(e.Fault.Reason() + " The email is queued, and a running server will send it when it can.")
	}
	return e.Fault.Reason()
}

// MailWaits reports whether err is about an email that is still to go.
func MailWaits(err error) bool {
	unsent, ok := errors.AsType[*MailError](err)
	return ok && unsent.Waits
}

func (a Adapters) mailTraits() Traits { return a.traits(domain.Destination{Type: mailChannel}) }

func (h *Hub) letterTask(l letter, job domain.MailJob, due time.Time) domain.Task {
	traits := h.mailTraits()
	task := domain.Task{
		Job: domain.Job{Mail: &job}, Due: due,
		Queue: domain.Queue{Name: letterQueueName, Width: traits.Parallel, Pool: traits.Pool.Name, First: true},
	}
	if l.Kind == domain.NoticeSignIn {
		task.Priority = domain.Urgent
	}
	return task
}

// queueLetter returns once the letter is on disk.
func (h *Hub) queueLetter(ctx context.Context, l letter) error {
	if h.mailTraits().Unavailable {
		h.giveUpLetter(ctx, l, domain.FaultMailNotConfigured)
		return &MailError{Fault: domain.FaultMailNotConfigured}
	}
	if l.ID == "" {
		l.ID = uuid.NewString()
	}
	plain, err := json.Marshal(l)
	if err != nil {
		return err
	}
	job := domain.MailJob{Sealed: h.store.Seal(plain)}
	return h.store.Write(ctx, noShop, func(tx Tx) error {
		tx.Enqueue(h.letterTask(l, job, tx.Now()))
		return nil
	})
}

// postLetters queues letters for someone who wants to know how they went, and waits a little to tell.
// It returns why one has not gone, preferring a failure to a wait.
func (h *Hub) postLetters(ctx context.Context, letters ...letter) (unsent error) {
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
		h.awaitedLetters.Store(l.ID, result)
		defer h.awaitedLetters.Delete(l.ID)
		if err := h.queueLetter(ctx, l); err != nil {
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

// reportLetter tells whoever waits how a letter's first turn went. As a rule the process that
// queues a task also runs it. If another does, the letter is reported as waiting.
func (h *Hub) reportLetter(id string, unsent error) {
	awaited, _ := h.awaitedLetters.LoadAndDelete(id)
	if result, ok := awaited.(chan error); ok {
		result <- unsent
	}
}
