package privacy

import (
	"context"
	"maps"
	"slices"

	"notify/app"
	"notify/app/sources"
	"notify/domain"
)

// search collects the payloads that hold one buyer's data. It only reads.
//
// It starts at the payloads that are tagged with the buyer. These lead to the buyer's orders and payments, those to
// all else that was stored about them, and that to the messages. It goes by what the log recorded, not by today's sources.
type search struct {
	Eraser
	view app.View
	shop *domain.Shop
	// request is the last entry whose trace is searched by the buyer's tags. An order placed after it is still to be announced.
	request domain.EntryID
	// before, if set, is the first entry that is left alone.
	before domain.EntryID

	// tags, emails and names are the buyer's. aliases are the tags of other addresses that came with one of the names.
	tags, emails, names, aliases []string
	// accounts are the tags of customer ids that came with the buyer's address. sharedAccounts are those that someone else has used too.
	accounts, sharedAccounts []string
	// ties are the buyer's orders, payments and the like. orders has their numbers, and uids their permanent ids.
	ties   map[domain.Tie]bool
	orders map[domain.Tie]string
	uids   map[domain.Tie]string
	// quoted are the orders that the buyer's payments refer to.
	quoted []domain.Tie
	// ids are those by which webhooks refer to the buyer's orders and payments.
	ids []string

	// subjects, tieTags and traces lead to further entries.
	subjects, tieTags leads[string]
	traces            leads[domain.EntryID]
	// candidates were read and are not, so far, the buyer's.
	candidates []reading
	read       map[domain.EntryID]bool
	// claimed are the entries that are the buyer's, with or without a payload.
	claimed map[domain.EntryID]bool

	// found is in the order of discovery, and places leads into it.
	found  []record
	places map[domain.EntryID]int
}

// record is a payload that holds some of the buyer's data.
type record struct {
	domain.Entry
	// shared marks one that may hold other people's too: a digest, a list, or anything that only mentions the address.
	shared bool
	// buyers are the tags of whom it names, and name is what it calls them. A message has no name, nor its addresses apart.
	buyers, addresses []string
	name              string
	sources.Ties
}

// leads is a list of things to look at, each once.
type leads[T comparable] struct {
	known map[T]bool
	open  []T
}

func (l *leads[T]) add(items ...T) {
	var zero T
	for _, item := range items {
		if item != zero && !l.known[item] {
			if l.known == nil {
				l.known = map[T]bool{}
			}
			l.known[item], l.open = true, append(l.open, item)
		}
	}
}

func (l *leads[T]) take() (open []T) {
	open, l.open = l.open, nil
	return open
}

func (l *leads[T]) reopen() { l.open = slices.Collect(maps.Keys(l.known)) }

func (e Eraser) newSearch(view app.View, shop *domain.Shop, tags []string, request domain.EntryID) *search {
	return &search{
		Eraser: e, view: view, shop: shop, request: request, tags: slices.Clone(tags),
		ties: map[domain.Tie]bool{}, orders: map[domain.Tie]string{}, uids: map[domain.Tie]string{},
		read: map[domain.EntryID]bool{}, claimed: map[domain.EntryID]bool{}, places: map[domain.EntryID]int{},
	}
}

// followBuyer finds what is tagged with the buyer, then what is tagged with the id or address that those payloads give
// beside it, and all that is tied to either. It goes no further, since an address that two accounts share must not lead on to a third.
func (s *search) followBuyer(ctx context.Context) error {
	if err := s.takeTagged(ctx, true); err != nil {
		return err
	}
	return s.followKnown(ctx)
}

// followKnown is followBuyer without learning of further ids and addresses.
func (s *search) followKnown(ctx context.Context) error {
	if err := s.takeTagged(ctx, false); err != nil {
		return err
	}
	if err := s.takeAccounts(ctx); err != nil {
		return err
	}
	return s.followTies(ctx)
}

// again finds what was stored since the search, up to a request that is in the log by now.
func (s *search) again(ctx context.Context, request domain.EntryID) error {
	s.request, s.found, s.places = request, nil, map[domain.EntryID]int{}
	s.subjects.reopen()
	s.tieTags.reopen()
	s.traces.reopen()
	return s.followKnown(ctx)
}

func (s *search) takeTagged(ctx context.Context, learn bool) error {
	known := slices.Clone(s.tags)
	return s.eachTagged(ctx, known, func(entry domain.Entry) error { return s.takeOwn(entry, known, learn) })
}

// eachTagged visits the entries that have one of the tags and are not taken yet.
func (s *search) eachTagged(ctx context.Context, tags []string, visit func(domain.Entry) error) error {
	tagged, err := s.Store.PayloadsOf(ctx, tags)
	if err != nil {
		return err
	}
	slices.Sort(tagged)
	for _, id := range slices.Compact(tagged) {
		if _, taken := s.places[id]; taken {
			continue
		}
		entry, err := app.EntryByID(s.view, id)
		if err == nil && entry.TraceID() <= s.request {
			err = visit(entry)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// takeOwn takes an entry that has one of the tags.
func (s *search) takeOwn(entry domain.Entry, tags []string, learn bool) error {
	r, err := s.readEntry(entry, tags)
	if err != nil || !r.stored {
		return err
	}
	if !r.shared {
		s.names = withAll(s.names, r.name)
	}
	if learn {
		s.tags, s.emails = withAll(s.tags, r.addresses...), withAll(s.emails, r.emails...)
		for _, account := range r.accounts {
			if !slices.Contains(s.tags, account) {
				s.accounts = withAll(s.accounts, account)
			}
		}
	}
	return s.claim(r)
}

// followTies reads what the leads point to, and claims what shares a tie, until that gives no new lead.
func (s *search) followTies(ctx context.Context) error {
	for progress := true; progress; {
		if err := s.readLeads(ctx); err != nil {
			return err
		}
		waiting := s.candidates
		s.candidates, progress = nil, false
		for _, r := range waiting {
			if !s.owns(r) {
				s.candidates = append(s.candidates, r)
				continue
			}
			if err := s.claim(r); err != nil {
				return err
			}
			progress = true
		}
		if !progress && len(s.traces.open) > 0 {
			if err := s.followTraces(); err != nil {
				return err
			}
			progress = true
		}
		if !progress {
			var err error
			if progress, err = s.claimQuoting(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *search) readLeads(ctx context.Context) error {
	types := domain.TypesOf(domain.DetailFetched{}, domain.DetailRead{}, domain.DetailMissing{}, domain.EventRaised{},
		domain.WebhookIgnored{}, domain.WebhookUnreadable{})
	for _, subject := range s.subjects.take() {
		for entry, err := range app.Entries(s.view, app.EntryFilter{Subject: subject, Types: types}) {
			if err == nil {
				err = s.consider(entry)
			}
			if err == nil {
				err = s.considerID(entry.TraceID())
			}
			if err != nil {
				return err
			}
		}
	}
	tagged, err := s.Store.PayloadsOf(ctx, s.tieTags.take())
	for i := 0; i < len(tagged) && err == nil; i++ {
		err = s.considerID(tagged[i])
	}
	return err
}

func (s *search) considerID(id domain.EntryID) error {
	if s.read[id] {
		return nil
	}
	entry, err := app.EntryByID(s.view, id)
	if err != nil {
		return err
	}
	return s.consider(entry)
}

func (s *search) consider(entry domain.Entry) error {
	if s.read[entry.ID] {
		return nil
	}
	r, err := s.readEntry(entry, nil)
	// A list's message is tagged with the orders that it shows, under whichever address.
	if r.stored && r.shared && r.Arrival().Source == "" && slices.ContainsFunc(r.buyers, func(tag string) bool { return s.tieTags.known[tag] }) {
		s.take(r.record)
	}
	if len(r.All()) > 0 {
		s.candidates = append(s.candidates, r)
	}
	return err
}

// owns reports whether what was read belongs to one of the buyer's orders or payments.
func (s *search) owns(r reading) bool {
	return slices.ContainsFunc(r.Firm, func(tie domain.Tie) bool {
		if uid := s.uids[tie]; uid != "" && r.uid != "" && (domain.OrderState{UID: uid, Draft: true}).IsOther(domain.Order{UID: r.uid}) {
			return false
		}
		return s.ties[tie]
	})
}

// claim takes what was read as the buyer's, with all that it leads to.
func (s *search) claim(r reading) error {
	if r.stored {
		s.take(r.record)
	}
	if !r.shared {
		s.claimed[r.ID] = true
		s.traces.add(r.TraceID())
	}
	s.subjects.add(r.subjects...)
	s.tieTags.add(r.tieTags...)
	s.ids, s.quoted = withAll(s.ids, r.payments...), append(s.quoted, r.Quoted...)
	if slices.Contains(s.names, r.name) {
		s.aliases = withAll(s.aliases, r.addresses...)
	}
	for _, tie := range r.All() {
		if tie.Kind == domain.KindOrder && s.uids[tie] == "" {
			s.uids[tie] = r.uid
		}
		if err := s.addTie(tie, r.number); err != nil {
			return err
		}
	}
	return nil
}

// addTie notes every name under which the log may have filed an entity.
func (s *search) addTie(tie domain.Tie, number string) error {
	if tie.Kind == domain.KindOrder && s.orders[tie] == "" {
		s.orders[tie] = number
	}
	if s.ties[tie] {
		return nil
	}
	s.ties[tie] = true
	ids := []string{tie.Key}
	if tie.Kind == domain.KindOrder {
		known, err := s.view.Order(tie.Source, tie.Key)
		if err != nil {
			return err
		}
		if state := known.State; state != nil {
			ids, s.orders[tie] = append(ids, state.ID), state.Number
			s.subjects.add(state.Number)
		}
		s.ids = withAll(s.ids, ids...)
	}
	for _, tie.Key = range ids {
		s.subjects.add(tie.Key)
		s.tieTags.add(app.TieTags(s.Store, s.shop.ID, tie)...)
	}
	return nil
}

// take adds a payload. One that was taken for shared may turn out to be the buyer's alone.
func (s *search) take(found record) {
	i, taken := s.places[found.ID]
	switch {
	case s.before != 0 && found.ID >= s.before:
	case !taken:
		s.places[found.ID], s.found = len(s.found), append(s.found, found)
	case !found.shared:
		s.found[i] = found
	}
}

func withAll(set []string, members ...string) []string {
	for _, member := range members {
		if member != "" && !slices.Contains(set, member) {
			set = append(set, member)
		}
	}
	return set
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(member string) bool { return slices.Contains(b, member) })
}
