package deliver

import (
	"cmp"
	"errors"
	"reflect"
	"slices"
	"time"

	"notify/app"
	"notify/domain"
)

// Rewritten is a message as it would be written now.
type Rewritten struct {
	// Holds is false if there is nothing left to say.
	Holds bool
	// Fault, if set, is why not, in place of being outdated.
	Fault   domain.Fault
	Message domain.Message
	Buyers  []string
}

// Return gives a delivery that was taken away for a recheck its place in the queue back, with its new message, or skips it.
func (o Outbox) Return(view app.View, change *app.Change, check domain.Recheck, written Rewritten) error {
	send := check.Send
	payload, err := o.message(view, change.Shop, send.Queued, send.Outbound)
	switch {
	case err != nil && !errors.Is(err, domain.ErrErased):
		return err
	case !written.Holds:
		o.skip(change, send, cmp.Or(written.Fault, domain.FaultOutdated))
	case err != nil:
		o.skip(change, send, domain.FaultErased)
	case change.Shop.Destination(send.Destination) == nil:
		o.skip(change, send, domain.FaultRemoved)
	default:
		return o.requeue(view, change, check, payload, written)
	}
	return nil
}

func (o Outbox) skip(change *app.Change, send domain.SendMessage, why domain.Fault) {
	change.Log(send.Trace, domain.DeliverySkipped{DeliveryStep: send.Step(domain.Progress{Status: domain.Skipped, Fault: why})})
	// An outage may have chosen it as its probe, and has to choose another.
	if to := change.Shop.Destination(send.Destination); to != nil && !send.WaitingSince.IsZero() {
		probe := o.Channels.probeTask(*to, time.Time{})
		probe.Key, probe.Command = "", domain.ProbeOutage{Destination: to.ID, Dropped: send.ID}
		change.Enqueue(probe)
	}
}

func (o Outbox) requeue(view app.View, change *app.Change, check domain.Recheck, payload domain.Payload, written Rewritten) error {
	send, msg := check.Send, *payload.Outbound
	queued, err := app.EntryByID(view, send.Queued)
	if err != nil {
		return err
	}
	// A program gets the same body on every attempt.
	if msg.Event.Name == "" && !sameWords(msg.Message, written.Message) {
		msg.Message = written.Message
		buyers := slices.Compact(slices.Sorted(slices.Values(slices.Concat(payload.Buyers, written.Buyers))))
		released := domain.DeliveryReleased{DeliveryStep: send.Step(domain.Progress{Status: domain.Queued})}
		send.Outbound = change.Append(domain.Entry{Trace: send.Trace, Fact: released}, &domain.Payload{Outbound: &msg, Buyers: buyers})
	}
	fact, _ := queued.Fact.(domain.DeliveryQueued)
	send.Arrived, send.Evaluated = change.Now, max(send.Evaluated, fact.Raised)
	// It goes ahead of those that joined at the same time, or it would be stale again by its turn.
	task := o.sendTask(change.Shop, send, fact.Thread, check.Joined.Add(-time.Microsecond))
	task.Priority = check.Priority
	change.Enqueue(task)
	return nil
}

// sameWords leaves out the time, which the footer says and which does not compare well once it has been stored.
func sameWords(a, b domain.Message) bool {
	a.At, b.At = time.Time{}, time.Time{}
	return reflect.DeepEqual(a, b)
}
