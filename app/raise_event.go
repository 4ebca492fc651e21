package app

import (
	"slices"
	"time"

	"notify/domain"
)

// evaluatedEvent is an event with what each listening rule made of it. Judging is
// done before the transaction, so that an owner's rules never hold up the store.
type evaluatedEvent struct {
	domain.Event
	once      string
	decisions []decision
	// imported says that the order is too old to be news to the people of some rule.
	imported bool
}

type decision struct {
	rule    playRule
	verdict domain.Verdict
	// message is set if the verdict sends one to people.
	message domain.Message
}

// eventStory is where in the log an event belongs.
type eventStory struct {
	trace   domain.EntryID
	subject string
	// arrived is when the webhook came, if the messages follow at once.
	arrived time.Time
	detail  domain.EntryID
	buyers  []string
	// evaluated is the entry of a waiting rule's verdict, if the messages follow from one.
	evaluated domain.EntryID
	// priority is that of the messages, but for an urgent rule's.
	priority domain.Priority
	// twin lets a mass event that is still to come turn the messages into bulk.
	twin string
}

func (s eventStory) entry(fact domain.Fact) domain.Entry {
	return domain.Entry{Trace: s.trace, Subject: s.subject, Fact: fact}
}

func (s eventStory) ref(event domain.Event) domain.EventRef {
	ref := domain.EventRef{Event: event.Name, Source: event.Source, Entity: event.Entity, Occurred: event.At, Missing: event.Missing}
	if event.Name.Kind() != "" {
		ref.Detail = s.detail
	}
	return ref
}

// circumstances are how an event came to be known.
type circumstances struct {
	recovered bool
	// entered is when the order came into the shop, if the webhook says so. Its earlier history is news only since then.
	entered time.Time
	// oldOrder is when the order was placed, if it may be an import.
	oldOrder time.Time
	// heldBack, if set, are the verdicts of an earlier raising that was taken for part of an import.
	heldBack []domain.Verdict
	// overtaken marks a failed payment whose later success has been announced.
	overtaken bool
	now       time.Time
	// effort, if set, is what all rules may spend together. Each also has a budget of its own.
	effort *domain.Effort
}

// evaluate has every rule that listens to an event decide on it.
func (h *Hub) evaluate(shop *domain.Shop, event domain.Event, c circumstances) evaluatedEvent {
	evaluated := evaluatedEvent{Event: event}
	for _, rule := range h.ruleSet(shop).rules {
		if !rule.trigger.Hears(event.Name) {
			continue
		}
		if c.heldBack != nil {
			if !slices.ContainsFunc(c.heldBack, func(earlier domain.Verdict) bool { return earlier.Rule == rule.ID && earlier.Imported }) {
				continue
			}
			rule.To = h.readByPeople(shop, rule.To)
		}
		if c.effort != nil {
			rule.compiled = rule.compiled.Within(c.effort)
		}
		imported := rule.readByPeople && !c.oldOrder.IsZero() && c.oldOrder.Before(rule.State.Since)
		if imported {
			rule, evaluated.imported = h.forPrograms(shop, rule), true
		}
		if c.overtaken {
			rule = h.forPrograms(shop, rule)
		}
		made := decision{rule: rule, verdict: domain.Verdict{RuleVersion: rule.version()}}
		switch {
		case c.overtaken && (len(rule.To) == 0 || rule.trigger.Wait > 0):
			made = rule.decline("the payment has succeeded since")
		case c.recovered && domain.Later(event.At, c.entered).Before(rule.State.Since):
			made.verdict.Evaluation = domain.Evaluation{Result: domain.NotMatched, Why: "it happened before the rule was added"}
		case rule.trigger.Wait > 0:
			made.verdict.Result, made.verdict.Until = domain.Waiting, c.now.Add(rule.trigger.Wait)
		default:
			made = rule.decide(event)
		}
		if imported && made.verdict.Result != domain.NotMatched {
			made.verdict = importVerdict(made)
		}
		evaluated.decisions = append(evaluated.decisions, made)
	}
	return evaluated
}

// succeededSince reports whether an event is a failure of a payment that is known to have gone through afterwards.
func succeededSince(ids identifier, event domain.Event) (bool, error) {
	if event.Name != domain.PaymentFailed {
		return false, nil
	}
	success, found, err := ids.announced(domain.Occurrence{Name: domain.PaymentRecorded}, event.Entity.Identity())
	return found && !event.At.After(success.Occurred), err
}

func (r playRule) decide(event domain.Event) decision {
	made := decision{rule: r, verdict: domain.Verdict{RuleVersion: r.version(), Evaluation: r.evaluate(event)}}
	if made.verdict.Result.Sends() && r.readByPeople {
		made.message, made.verdict.Fallback = r.compiled.Render(event, made.verdict.Result)
	}
	return made
}

// raise logs an event, unless it was raised before, and queues all that follows from it.
func (h *Hub) raise(tx Tx, story eventStory, event evaluatedEvent) error {
	if event.once != "" {
		first, err := tx.Announcement(event.once)
		if err != nil {
			return err
		}
		if first != 0 {
			tx.Append(story.entry(domain.EventRepeated{Event: event.Name, First: first}), nil)
			return nil
		}
	}
	fact := domain.EventRaised{EventRef: story.ref(event.Event), Once: event.once, Test: event.Detail.Test, UID: event.Detail.UID, Imported: event.imported}
	if order := event.Detail.Order; event.Name == domain.OrderCreated && order != nil && event.At.Sub(order.CreatedAt) > time.Hour {
		fact.Placed = order.CreatedAt
	}
	for _, made := range event.decisions {
		fact.Verdicts = append(fact.Verdicts, made.verdict)
	}
	raised := tx.Append(story.entry(fact), nil)
	if story.trace == 0 {
		story.trace = raised
	}
	if event.imported {
		tx.Enqueue(importTask(domain.ImportJob{After: raised - 1}, tx.Now().Add(importQuiet)))
	}

	shop, err := tx.Shop()
	if err != nil {
		return err
	}
	for _, made := range event.decisions {
		if made.verdict.Result == domain.Waiting {
			job := domain.ReminderJob{Rule: made.rule.ID, Event: fact.EventRef, Raised: raised, Trace: story.trace, Subject: story.subject}
			job.Imported = made.verdict.Imported
			timer := h.reminderTask(shop, job, made.verdict.Until)
			timer.Priority = story.priority
			tx.Enqueue(timer)
		}
	}
	waits := slices.ContainsFunc(event.decisions, func(made decision) bool { return made.verdict.Result == domain.Waiting })
	return h.deliver(tx, shop, story, raised, event, waits)
}
