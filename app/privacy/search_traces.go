package privacy

import (
	"strings"

	"notify/app"
	"notify/domain"
)

// followTraces takes what followed from the buyer's webhooks and events. A trace can have other people's too:
// a mass event's names many orders, and a digest is logged under its first member.
func (s *search) followTraces() error {
	digests := digestFinder{view: s.view}
	for _, trace := range s.traces.take() {
		for entry, err := range app.Entries(s.view, app.EntryFilter{Trace: trace}) {
			if err == nil {
				err = s.followEntry(entry, &digests)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *search) followEntry(entry domain.Entry, digests *digestFinder) error {
	own := false
	switch fact := entry.Fact.(type) {
	case domain.WebhookReceived, domain.WebhookRecovered:
		return s.consider(entry)
	case domain.DetailFetched, domain.DetailRead:
		// A webhook that has only a number was about whichever order the fetch has found under it.
		_, fetched := fact.(domain.DetailFetched)
		if of := entry.Snapshot(); fetched && of.Entity.Kind == domain.KindOrder && !s.ties[domain.TieTo(of.Source, of.Entity)] {
			delete(s.claimed, entry.Trace)
		}
		own = s.claimed[entry.Trace]
	case domain.EventRaised:
		own = s.claimed[entry.Trace] || s.claimed[fact.Detail]
	case domain.DeliveryQueued:
		own = s.claimed[fact.Raised] && !fact.IsDigest()
	case domain.DeliveryReleased:
		own = s.claimed[fact.Queued]
	case domain.DeliveriesPlanned:
		own = !isDigestPlan(fact) && (s.claimed[entry.Trace] || s.ownsThread(fact.Thread))
	case domain.DigestGathered:
		own = s.claimed[fact.Raised]
	}
	if own && !s.claimed[entry.ID] {
		r, err := s.readEntry(entry, nil)
		if err == nil {
			err = s.claim(r)
		}
		if err != nil {
			return err
		}
	}
	if _, line := entry.Fact.(domain.DigestGathered); line && own {
		return s.takeDigests(entry, digests)
	}
	return nil
}

func (s *search) ownsThread(thread string) bool {
	source, rest, _ := strings.Cut(thread, "/")
	kind, key, _ := strings.Cut(rest, "/")
	return s.ties[domain.Tie{Source: source, Kind: domain.Kind(kind), Key: key}]
}

// takeDigests takes the digests that list a line. A digest has the tags of the lines that it lists, if those have any.
func (s *search) takeDigests(line domain.Entry, digests *digestFinder) error {
	messages, err := digests.messagesWith(line)
	if err != nil {
		return err
	}
	var buyers []string
	if i, stored := s.places[line.ID]; stored {
		buyers = s.found[i].buyers
	}
	for _, message := range messages {
		if _, taken := s.places[message.ID]; taken {
			continue
		}
		payload, err := payloadOf(s.view, message.ID)
		if err != nil {
			return err
		}
		if payload != nil && (len(buyers) == 0 || overlap(buyers, payload.Buyers)) {
			s.take(record{Entry: message, shared: true})
		}
	}
	return nil
}
