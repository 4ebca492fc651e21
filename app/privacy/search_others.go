package privacy

import (
	"context"
	"slices"

	"notify/domain"
)

// This file tells the buyer from the people with whom they share an account or an order's id.

// isBuyers reports whether a record has the buyer's address or name.
func (s *search) isBuyers(r record) bool {
	return overlap(r.buyers, s.tags) || slices.Contains(s.names, r.name) || r.name == "" && overlap(r.buyers, s.aliases)
}

// isOthers reports whether a record names somebody, and nothing shows that to be the buyer.
func (s *search) isOthers(r record) bool {
	ownAccount := overlap(r.buyers, s.accounts) && !overlap(r.buyers, s.sharedAccounts)
	return !s.isBuyers(r) && (r.name != "" || len(r.buyers) > 0 && !ownAccount)
}

// takeAccounts takes what is stored under the customer ids that came with the buyer's address. Another address with
// another name shows that an account is shared, as when staff enter orders. Then only the buyer's name counts in it.
func (s *search) takeAccounts(ctx context.Context) error {
	for _, account := range s.accounts {
		var rest []reading
		err := s.eachTagged(ctx, []string{account}, func(entry domain.Entry) error {
			r, err := s.readEntry(entry, []string{account})
			switch {
			case err != nil:
				return err
			case s.isBuyers(r.record):
				return s.claim(r)
			case r.name != "" && len(r.addresses) > 0 && len(s.names) > 0 && !overlap(r.addresses, s.aliases):
				s.sharedAccounts = withAll(s.sharedAccounts, account)
			}
			rest = append(rest, r)
			return nil
		})
		for i := 0; i < len(rest) && err == nil; i++ {
			if slices.Contains(s.sharedAccounts, account) && !s.isBuyers(rest[i].record) {
				s.candidates = append(s.candidates, rest[i]) // it may yet be a version of the buyer's order
			} else {
				err = s.claim(rest[i])
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// claimQuoting claims the payments that only quote one of the buyer's orders, and reports whether there is more to follow.
// Few of a payment's events name who paid, so all of them are read before it is judged.
func (s *search) claimQuoting() (progress bool, err error) {
	payments := s.quotingPayments()
	for _, r := range slices.Concat(payments...) {
		s.subjects.add(slices.Concat(r.subjects, r.payments)...)
		s.tieTags.add(r.tieTags...)
	}
	if len(s.subjects.open)+len(s.tieTags.open) > 0 {
		return true, nil
	}
	claimed := map[domain.EntryID]bool{}
	for _, r := range slices.Concat(slices.DeleteFunc(payments, s.paidByOther)...) {
		if err := s.claim(r); err != nil {
			return false, err
		}
		claimed[r.ID] = true
	}
	s.candidates = slices.DeleteFunc(s.candidates, func(r reading) bool { return claimed[r.ID] })
	return len(claimed) > 0, nil
}

// quotingPayments gives each candidate that quotes one of the buyer's orders, together with those that it is firmly tied to.
func (s *search) quotingPayments() (payments [][]reading) {
	tied := map[domain.Tie][]reading{}
	for _, r := range s.candidates {
		for _, tie := range r.Firm {
			tied[tie] = append(tied[tie], r)
		}
	}
	grouped := map[domain.EntryID]bool{}
	for _, first := range s.candidates {
		if grouped[first.ID] || !slices.ContainsFunc(first.Quoted, func(tie domain.Tie) bool { return s.ties[tie] }) {
			continue
		}
		var events []reading
		for open := []reading{first}; len(open) > 0; open = open[1:] {
			if r := open[0]; !grouped[r.ID] {
				grouped[r.ID], events = true, append(events, r)
				for _, tie := range r.Firm {
					open = append(open, tied[tie]...)
					delete(tied, tie)
				}
			}
		}
		payments = append(payments, events)
	}
	return payments
}

// paidByOther reports whether one of a payment's events has another name or, if none has the buyer's, another address.
func (s *search) paidByOther(events []reading) bool {
	named := slices.ContainsFunc(events, func(r reading) bool { return s.isBuyers(r.record) })
	return slices.ContainsFunc(events, func(r reading) bool { return s.isOthers(r.record) && (r.name != "" || !named) })
}
