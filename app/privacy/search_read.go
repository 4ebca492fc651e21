package privacy

import (
	"cmp"
	"maps"
	"slices"

	"notify/app"
	"notify/app/process"
	"notify/app/sources"
	"notify/domain"
)

// reading is what an entry and its payload say of whose they are.
type reading struct {
	record
	// stored says that it has a payload.
	stored bool
	// bare marks a webhook that holds no more than an order's number.
	bare bool
	// subjects and tieTags lead to what else may concern the same.
	subjects, tieTags []string
	// payments are as in domain.Signal. uid and number are its order's.
	payments    []string
	uid, number string
	// accounts are the tags of the customer ids, and emails the addresses, that it names.
	accounts, emails []string
}

// payloadOf is nil if there is none, or it was erased.
func payloadOf(view app.View, id domain.EntryID) (*domain.Payload, error) {
	payload, err := view.Payload(id)
	if domain.CodeOf(err) == domain.NotFound {
		return nil, nil
	}
	return &payload, err
}

// readEntry reads an entry. Of a webhook that lists several people, it reads only those with one of the tags.
func (s *search) readEntry(entry domain.Entry, tags []string) (r reading, err error) {
	s.read[entry.ID], r.Entry = true, entry
	switch fact := entry.Fact.(type) {
	case domain.EventRaised:
		r.Firm = []domain.Tie{domain.TieTo(fact.Source, fact.Entity)}
		return r, nil
	case domain.DetailMissing, domain.WebhookIgnored, domain.WebhookUnreadable:
		return r, nil
	}
	payload, err := payloadOf(s.view, entry.ID)
	if err != nil {
		return r, err
	}
	if snapshot := entry.Snapshot(); snapshot.Source != "" {
		r.Firm = []domain.Tie{domain.TieTo(snapshot.Source, snapshot.Entity)}
		r.subjects = []string{entry.Subject, snapshot.Entity.ID}
	}
	if payload == nil {
		return r, nil
	}
	r.stored, r.buyers = true, payload.Buyers
	switch {
	case payload.Webhook != nil:
		err = s.readWebhook(&r, *payload.Webhook, tags)
	case payload.Detail != nil:
		err = s.readDetail(&r, payload.Detail)
	default:
		err = s.readMessage(&r)
	}
	return r, err
}

func (s *search) readDetail(r *reading, detail *domain.Detail) error {
	snapshot := r.Snapshot()
	_, fetched := r.Fact.(domain.DetailFetched)
	signal := domain.Signal{Entity: snapshot.Entity, Buyer: detail.Buyer, Detail: detail, Fetch: fetched}
	s.note(r, snapshot.Source, signal)
	if detail.OrderRef() == nil {
		return nil
	}
	signal.Entity = domain.Entity{} // its own tie is in the log
	ties, err := sources.IdentifierOf(s.view, snapshot.Source, snapshot.Entity.Identity()).Ties(signal, detail, r.At)
	r.Firm, r.Quoted = append(r.Firm, ties.Firm...), ties.Quoted
	return err
}

func (s *search) readWebhook(r *reading, webhook domain.Webhook, tags []string) error {
	source, signals := s.translate(r.Arrival().Source, webhook)
	r.bare = len(signals) > 0 && signals[0].Entity.Kind == domain.KindOrder && signals[0].Detail == nil && signals[0].Buyer == domain.Buyer{}
	// A list of ids is about many people, and says little of each.
	if r.shared = len(signals) > 1 && signals[0].Detail == nil; r.shared {
		signals = slices.DeleteFunc(signals, func(signal domain.Signal) bool {
			return !overlap(app.BuyerTags(s.Store, s.shop.ID, source.ID, signal.Buyer), tags)
		})
	}
	r.tieTags = sources.WebhookTags(s.Store, s.shop.ID, source.ID, signals)
	for _, signal := range signals {
		ties, err := sources.NewIdentifier(s.view, s.shop, source, signal.Instance).Ties(signal, signal.Detail, r.At)
		if err != nil {
			return err
		}
		r.Firm, r.Quoted = append(r.Firm, ties.Firm...), append(r.Quoted, ties.Quoted...)
		s.note(r, source.ID, signal)
	}
	r.tieTags = slices.DeleteFunc(r.tieTags, func(tag string) bool { return slices.Contains(r.buyers, tag) })
	return nil
}

// note adds whom and what a signal names.
func (s *search) note(r *reading, sourceID string, signal domain.Signal) {
	r.addresses = withAll(r.addresses, app.AddressTags(s.Store, s.shop.ID, signal.Buyer)...)
	r.accounts = withAll(r.accounts, app.AccountTags(s.Store, s.shop.ID, sourceID, signal.Buyer)...)
	r.buyers = withAll(r.buyers, slices.Concat(r.addresses, r.accounts)...)
	r.name, r.emails = cmp.Or(r.name, signal.Named(signal.Detail)), withAll(r.emails, domain.NormalEmail(signal.Buyer.Email))
	r.payments = append(r.payments, signal.Payments...)
	if signal.Erase != "" {
		return
	}
	subject := process.Subject(signal, signal.Detail)
	r.subjects = append(r.subjects, subject, signal.Entity.ID, signal.Order)
	if detail := signal.Detail; detail != nil {
		if detail.Order != nil || detail.OrderRef() != nil {
			r.number = cmp.Or(r.number, subject)
		}
		if detail.Order != nil {
			r.uid = detail.Order.UID
		}
	}
}

// readMessage reads a message, a plan of messages or a digest's line, which belong to their event.
func (s *search) readMessage(r *reading) error {
	fact := r.Fact
	if released, ok := fact.(domain.DeliveryReleased); ok {
		queued, err := app.EntryByID(s.view, released.Queued)
		if err != nil {
			return err
		}
		fact = queued.Fact
	}
	var raised domain.EntryID
	switch fact := fact.(type) {
	case domain.DeliveryQueued:
		raised, r.shared = fact.Raised, fact.IsDigest() || fact.Event == domain.ListOrders
	case domain.DeliveriesPlanned:
		r.shared = isDigestPlan(fact)
	case domain.DigestGathered:
		raised = fact.Raised
	default:
		r.shared = true
	}
	if raised == 0 || r.shared {
		return nil
	}
	entry, err := app.EntryByID(s.view, raised)
	if event, ok := entry.Fact.(domain.EventRaised); ok && event.Source != "" {
		r.Firm, r.subjects = []domain.Tie{domain.TieTo(event.Source, event.Entity)}, []string{entry.Subject}
	}
	return err
}

// translate reads a stored webhook whatever has become of its source, which may be gone or of another type by now.
// The adapter that makes an event or a detail of it is its own. Failing that, it is the likeliest that can skim it, or else read it at all.
func (s *search) translate(sourceID string, webhook domain.Webhook) (source domain.Source, signals []domain.Signal) {
	present := domain.Source{ID: sourceID}
	if configured := s.shop.Source(sourceID); configured != nil {
		present = *configured
	}
	skimmed := false
	types := withAll(nil, present.Type, s.shop.State.FirstInstances[sourceID].Type)
	for _, name := range withAll(types, slices.Sorted(maps.Keys(s.Sources))...) {
		tried := domain.Source{ID: sourceID, Type: name}
		if name == present.Type {
			tried = present
		}
		read, err := s.Sources.Translate(tried, webhook)
		if err != nil && !skimmed {
			if gist := s.Sources.Skim(tried, webhook); len(gist) > 0 {
				source, signals, skimmed = tried, gist, true
			}
		}
		if err != nil || len(read) == 0 {
			continue
		}
		if first := read[0]; len(first.Events) > 0 || first.Derive || first.Erase != "" || len(first.Payments) > 0 {
			return tried, read
		}
		if signals == nil {
			source, signals = tried, read
		}
	}
	source.ID = sourceID
	return source, signals
}
