package remote

import (
	"cmp"
	"context"
	"slices"
	"time"

	"notify/app/sources"
	"notify/domain"
)

// Hooks is a vendor's API for webhooks, where each is registered by itself.
type Hooks interface {
	// List gives all that the credentials can see.
	List(ctx context.Context) ([]Hook, error)
	Create(ctx context.Context, topic, url string) (id string, err error)
	// Repair makes a webhook work, at url. It returns its id, which is a new one if it had to be replaced.
	Repair(ctx context.Context, hook Hook, url string) (id string, err error)
	// Delete succeeds for one that is gone.
	Delete(ctx context.Context, hook Hook) error
}

// Registered is what a source's memory keeps about its webhooks.
type Registered struct {
	// IDs are those of the webhooks that Notify made.
	IDs    []string `json:"ids,omitempty"`
	Topics Topics   `json:"topics,omitzero"`
}

// Registrar does the work of a RemoteSource's NeedsCheck, Connect, Inspect and Disconnect, for one task.
type Registrar struct {
	Hooks      Hooks
	Connection sources.Connection
	Now        func() time.Time
	// Registered is the task's copy of what is stored. Store changes both.
	Registered *Registered
	Store      func(ctx context.Context, change func(*Registered)) error
}

// owner does not go by a remembered id alone, since someone may have pointed that webhook
// elsewhere, nor by the mark alone, which another installation of Notify gives too.
func (r Registrar) owner(url string) func(Hook) bool {
	return func(hook Hook) bool {
		return hook.Marked && hook.URL == url || slices.Contains(r.Registered.IDs, hook.ID) && SameRoute(hook.URL, url)
	}
}

// Compare reads the webhooks, and changes nothing.
func (r Registrar) Compare(ctx context.Context, wanted []string, url string) (Differences, error) {
	hooks, err := r.Hooks.List(ctx)
	return Compare(hooks, wanted, url, r.owner(url)), err
}

// Connect makes the webhooks match. Each step is safe to repeat, and a topic that the vendor declines does not hold up the others.
func (r Registrar) Connect(ctx context.Context, wanted []string, plan sources.Plan) error {
	found, err := r.Compare(ctx, wanted, plan.URL)
	if err != nil {
		return err
	}
	before, own := r.Registered.Topics, r.owner(plan.URL)
	if kept, changed := before.Among(wanted); changed {
		if err := r.Store(ctx, func(stored *Registered) { stored.Topics = kept }); err != nil {
			return err
		}
	}
	vanished := before.Vanished(found)
	if plan.Move {
		found.Broken, found.Elsewhere = append(found.Broken, found.Elsewhere...), nil
	}

	var declined refusals
	for _, topic := range found.Missing {
		id, err := r.Hooks.Create(ctx, topic, plan.URL)
		if err := declined.note(topic, r.rememberID(ctx, "", id, err)); err != nil {
			return err
		}
	}
	for _, hook := range found.Broken {
		id, err := r.Hooks.Repair(ctx, hook, plan.URL)
		if own(hook) || id != hook.ID {
			err = r.rememberID(ctx, hook.ID, id, err)
		}
		if err := declined.note(hook.Topic, err); err != nil {
			return err
		}
	}
	for _, hook := range found.Unneeded {
		if err := declined.note("", r.rememberID(ctx, hook.ID, "", r.Hooks.Delete(ctx, hook))); err != nil {
			return err
		}
	}

	if len(vanished) > 0 {
		r.Connection.Vanished(vanished, before.Seen)
	}
	if next, changed := r.Registered.Topics.Noting(wanted, declined.topics, r.Now()); changed {
		if err := r.Store(ctx, func(stored *Registered) { stored.Topics = next }); err != nil {
			return err
		}
	}
	found.Missing, found.Broken = nil, nil
	return cmp.Or(declined.err(), found.Err())
}

// rememberID puts one id in the place of another, unless the call that gave it has failed. Either may be empty.
func (r Registrar) rememberID(ctx context.Context, old, next string, failure error) error {
	if failure != nil || old == next && slices.Contains(r.Registered.IDs, next) {
		return failure
	}
	return r.Store(ctx, func(stored *Registered) {
		stored.IDs = slices.DeleteFunc(stored.IDs, func(id string) bool { return id == old || id == next })
		if next != "" {
			stored.IDs = append(stored.IDs, next)
		}
		// Those of webhooks that have vanished would pile up for ever.
		stored.IDs = stored.IDs[max(len(stored.IDs)-maxIDs, 0):]
	})
}

const maxIDs = 1000

// Disconnect removes Notify's own webhooks.
func (r Registrar) Disconnect(ctx context.Context, url string) error {
	found, err := r.Compare(ctx, nil, url)
	for _, hook := range found.Unneeded {
		if err == nil {
			err = r.Hooks.Delete(ctx, hook)
		}
	}
	return err
}

// refusals gathers what a vendor has declined.
type refusals struct {
	topics  []string
	reasons []domain.Reason
	right   bool
}

// note returns only an error that ends the work.
func (r *refusals) note(topic string, err error) error {
	if !Declined(err) {
		return err
	}
	problem, _ := sources.ProblemIn(err)
	r.topics, r.right = append(r.topics, topic), r.right || problem.Fault == domain.FaultMissingRight
	if !slices.ContainsFunc(r.reasons, func(known domain.Reason) bool { return known.String() == problem.Detail.String() }) {
		r.reasons = append(r.reasons, problem.Detail)
	}
	return nil
}

func (r *refusals) err() error {
	switch detail := domain.Join("; ", r.reasons...); {
	case r.right:
		return &domain.SourceError{Fault: domain.FaultMissingRight, Detail: detail}
	case len(r.reasons) > 0:
		return &domain.SourceError{Fault: domain.FaultNotRegistered, Detail: detail}
	}
	return nil
}
