package app

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"notify/domain"
)

// maxEntities bounds the tasks that one webhook makes, all in one transaction.
const maxEntities = 10_000

// Routing is what is left to do about a logged webhook once it has been read.
type Routing struct {
	// Entities is how many it names, which is the size of the work.
	Entities int
	// Apply is database work only, for the transaction that moves the log's offset.
	Apply func(Tx) error
	// Shortcut is set if Apply would only queue one task, which needs no network.
	Shortcut *Shortcut
}

// reading is a logged webhook as one revision of its shop understands it.
type reading struct {
	entry domain.Entry
	// shop is nil if it was erased since, and source if that was removed.
	shop    *domain.Shop
	source  *domain.Source
	book    *ruleSet
	signals []domain.Signal
	buyers  []string
	// unreadable says why there are no signals.
	unreadable string
}

// Route works out the tasks for a logged webhook. The reading is done here, where it keeps no write waiting.
func (h *Hub) Route(view View, entry domain.Entry) (Routing, error) {
	read, err := h.read(view, entry)
	if err != nil {
		return Routing{}, err
	}
	apply := h.unlessChanged(read, func(tx Tx) error { return h.route(tx, read) })
	return Routing{Entities: len(read.signals), Apply: apply, Shortcut: h.shortcut(view, read)}, nil
}

// unlessChanged reads the webhook again, in the transaction, if its shop is not the one that it was read with.
func (h *Hub) unlessChanged(read reading, apply func(Tx) error) func(Tx) error {
	return func(tx Tx) error {
		if shop, err := tx.Shop(); err != nil || shop != read.shop {
			return h.routeIn(tx, read.entry)
		}
		return apply(tx)
	}
}

func (h *Hub) routeIn(tx Tx, entry domain.Entry) error {
	read, err := h.read(tx, entry)
	if err != nil || read.shop == nil {
		return err
	}
	return h.route(tx, read)
}

func (h *Hub) read(view View, entry domain.Entry) (reading, error) {
	shop, err := view.Shop()
	if domain.CodeOf(err) == domain.NotFound {
		return reading{entry: entry}, nil
	}
	if err != nil {
		return reading{}, err
	}
	arrival, _ := arrivalIn(entry)
	read := reading{entry: entry, shop: shop, source: shop.Source(arrival.Source), book: h.ruleSet(shop)}
	if read.source == nil {
		return read, nil
	}
	read.signals, err = h.signalsOf(view, *read.source, entry)
	if unreadable, ok := errors.AsType[*domain.Error](err); ok {
		read.unreadable = cmp.Or(unreadable.Message, "it cannot be read")
		return read, nil
	}
	for _, signal := range read.signals {
		read.buyers = append(read.buyers, h.buyerTags(shop.ID, arrival.Source, signal.Buyer)...)
	}
	return read, err
}

func (h *Hub) route(tx Tx, read reading) error {
	entry, source, signals := read.entry, read.source, read.signals
	arrival, _ := arrivalIn(entry)
	note := func(subject string, fact domain.Fact) {
		tx.Append(domain.Entry{Trace: entry.ID, Subject: subject, Fact: fact}, nil)
	}
	// A repeat holds the same personal data as the first copy, so it is tagged too.
	tx.Tag(entry.ID, read.buyers)
	switch {
	case arrival.RepeatOf != 0:
		return nil
	case source == nil:
		note("", domain.WebhookIgnored{Source: arrival.Source, Why: "the source was removed"})
		return nil
	case read.unreadable != "":
		note("", domain.WebhookUnreadable{Source: source.ID, Webhook: entry.ID, Why: read.unreadable})
		return nil
	}

	if err := noteInstance(tx, *source, signals[0].Instance); err != nil {
		return err
	}
	var unheard []domain.Signal
	for i, signal := range signals {
		acted, err := h.obey(tx, *source, entry, signal)
		if err != nil {
			return err
		}
		if job, wanted := h.processJob(read, i); wanted {
			job.Arrived = domain.Earlier(job.Arrived, tx.Now())
			tx.Enqueue(h.processTask(*source, job))
		} else if !acted {
			unheard = append(unheard, signal)
		}
	}
	if len(unheard) == len(signals) {
		note(ignored(*source, unheard))
	}
	return nil
}

// processJob is the job for one of the webhook's signals, if some rule needs that.
func (a Adapters) processJob(read reading, index int) (job domain.ProcessJob, needed bool) {
	job = domain.ProcessJob{Source: read.source.ID, Webhook: read.entry.ID, Arrived: read.entry.At, Index: index}
	_, job.Recovered = arrivalIn(read.entry)
	job.Signal, needed = a.wanted(*read.source, read.book, read.signals[index], job.Recovered)
	job.Carried = job.Signal.Detail != nil
	return job, needed
}

// Unprocessable records that routing a webhook failed for good, so that those behind it go on.
func (h *Hub) Unprocessable(tx Tx, entry domain.Entry, cause error) {
	arrival, _ := arrivalIn(entry)
	h.log.Error("a webhook could not be routed", "shop", entry.Shop, "entry", entry.ID, "error", cause)
	tx.Append(unprocessed(arrival.Source, entry.ID, ""), nil)
}

func arrivalIn(entry domain.Entry) (arrival domain.Arrival, recovered bool) {
	switch fact := entry.Fact.(type) {
	case domain.WebhookReceived:
		return fact.Arrival, false
	case domain.WebhookRecovered:
		return fact.Arrival, true
	}
	return domain.Arrival{}, false
}

// signalsOf translates a logged webhook. A *domain.Error says why it is unreadable.
func (a Adapters) signalsOf(view View, source domain.Source, entry domain.Entry) ([]domain.Signal, error) {
	payload, err := view.Payload(entry.ID)
	if err != nil {
		return nil, err
	}
	signals, err := a.translate(source, *payload.Webhook)
	for i := range signals {
		if signals[i].At.IsZero() {
			signals[i].At = entry.At
		}
	}
	return signals, err
}

func (a Adapters) translate(source domain.Source, webhook domain.Webhook) ([]domain.Signal, error) {
	adapter, known := a.Sources[source.Type]
	if !known {
		return nil, domain.Errorf(domain.Invalid, "unknown type of source %s", source.Type)
	}
	signals, err := adapter.Translate(source, webhook)
	if err != nil {
		return nil, domain.Errorf(domain.Invalid, "%.300s", err.Error())
	}
	if len(signals) > maxEntities {
		return nil, domain.Errorf(domain.Invalid, "it names %d entities, and the limit is %d", len(signals), maxEntities)
	}
	return signals, nil
}

// obey carries out what a signal demands whatever the rules say.
func (h *Hub) obey(tx Tx, source domain.Source, entry domain.Entry, signal domain.Signal) (bool, error) {
	if signal.Erase != "" {
		tx.Enqueue(domain.Task{Queue: timerQueue, Due: tx.Now(), Job: domain.Job{Erase: &domain.EraseJob{
			Scope: signal.Erase, Source: source.ID, Trace: entry.ID, Buyers: h.buyerTags(entry.Shop, source.ID, signal.Buyer),
		}}})
	}
	if signal.InstallStatus != "" {
		return h.changeInstallStatus(tx, source.ID, signal.InstallStatus, signal.At, entry.ID)
	}
	return signal.Erase != "", nil
}

// wanted cuts a signal down to what some rule needs, so that nothing else is fetched.
func (a Adapters) wanted(source domain.Source, book *ruleSet, signal domain.Signal, recovered bool) (domain.Signal, bool) {
	if source.Disabled || source.State.InstallStatus == domain.Uninstalled {
		return signal, false
	}
	needs := book.needs[source.ID]
	needed := func(event domain.EventName) bool { return slices.Contains(needs, event) }
	if !needed(signal.Native) {
		signal.Native = ""
	}
	_, remote := a.remote(source)
	compared := signal.Derive && (!remote || slices.ContainsFunc(domain.OrderChanges(), needed) || recovered && needed(domain.OrderCreated))
	// A source that cannot be asked tells only this once that an order is gone.
	if compared || !remote && signal.States(domain.OrderDeleted) || slices.ContainsFunc(signal.Events, needed) {
		return signal, true
	}
	signal.Events, signal.Derive, signal.Fetch, signal.Detail = nil, false, false, nil
	return signal, signal.Native != ""
}

func (a Adapters) processTask(source domain.Source, job domain.ProcessJob) domain.Task {
	queue, entity := localQueue, job.Signal.Entity
	if job.Signal.Fetch {
		queue = a.sourceQueue(source)
	}
	if order := job.Signal.OrderID(); order != "" {
		entity = domain.Entity{Kind: domain.KindOrder, ID: order}
	}
	return domain.Task{
		Job: domain.Job{Process: &job}, Queue: queue, Lane: thread(source.ID, entity),
		Due: job.Arrived.Add(job.Signal.Delay), Priority: processPriority(job), Twin: twinOf(job),
	}
}

// twinOf is the same for a mass event's part and for the single webhook about the same change.
func twinOf(job domain.ProcessJob) string {
	if !job.Signal.Fetch || job.Recovered && !job.Signal.Bulk {
		return ""
	}
	return thread(job.Source, job.Signal.Entity) + fmt.Sprint(job.Signal.Events)
}

func processPriority(job domain.ProcessJob) domain.Priority {
	switch {
	case job.Signal.Bulk || job.Recovered:
		return domain.Bulk
	case job.Signal.Fetch && job.Signal.States(domain.OrderCreated):
		return domain.Urgent // a program that edits thousands of products sends a single webhook for each
	}
	return domain.Live
}

func ignored(source domain.Source, signals []domain.Signal) (subject string, fact domain.WebhookIgnored) {
	fact.Source = source.ID
	for _, signal := range signals {
		fact.Why = cmp.Or(fact.Why, signal.Remark)
		for _, event := range signal.Events {
			if !slices.Contains(fact.Events, event) {
				fact.Events = append(fact.Events, event)
			}
		}
	}
	switch {
	case source.Disabled:
		fact.Why = "the source is switched off"
	case source.State.InstallStatus == domain.Uninstalled:
		fact.Why = "the add-on is uninstalled"
	case len(signals) == 1 && signals[0].InstallStatus != "":
		fact.Why = fmt.Sprintf("the add-on's standing is already %s, or has changed since", signals[0].InstallStatus)
	}
	if len(signals) == 1 {
		subject = subjectOf(signals[0], signals[0].Detail)
	}
	return subject, fact
}

func subjectOf(signal domain.Signal, detail *domain.Detail) string {
	event := domain.Event{Entity: signal.Entity}
	if detail != nil {
		event.Detail = *detail
	}
	return event.Subject()
}

func (h *Hub) buyerTags(shopID, sourceID string, buyer domain.Buyer) []string {
	var tags []string
	if buyer.Email != "" {
		tags = append(tags, h.store.Fingerprint("buyer's email", shopID, domain.NormalEmail(buyer.Email)))
	}
	if buyer.ID != "" {
		tags = append(tags, h.store.Fingerprint("buyer's id", shopID, sourceID, buyer.ID))
	}
	return tags
}
