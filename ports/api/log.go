package api

import (
	"net/http"
	"slices"
	"time"

	"notify/app/query"

	"notify/app"
	"notify/domain"
)

type entry struct {
	ID      string           `json:"id"`
	Shop    string           `json:"shop"`
	Type    domain.EntryType `json:"type"`
	At      time.Time        `json:"at"`
	Trace   string           `json:"trace" doc:"The entry that began the story, as a rule the webhook"`
	Subject string           `json:"subject,omitempty" doc:"The order's number or the entity's id"`
	By      string           `json:"by,omitempty"`
	Summary string           `json:"summary"`
	Facts   any              `json:"facts" doc:"Depends on the type"`
	Payload *payload         `json:"payload,omitempty" doc:"Only when one entry is read"`
}

type payload struct {
	Erased   bool                            `json:"erased,omitempty"`
	Headers  map[string]string               `json:"headers,omitempty" doc:"A webhook's"`
	Body     string                          `json:"body,omitempty" doc:"A webhook's, with credentials masked"`
	Detail   any                             `json:"detail,omitempty" doc:"The order or other entity"`
	Outbound any                             `json:"parcel,omitempty" doc:"What a delivery sends"`
	Values   map[string][]domain.ValueChange `json:"values,omitempty" doc:"What shop.changed changed, by part. /changes also has those of rules"`
}

func entryOf(e domain.Entry) entry {
	return entry{
		ID: e.ID.String(), Shop: e.Shop, Type: e.Fact.Type(), At: e.At, Trace: e.TraceID().String(),
		Subject: e.Subject, By: e.By.String(), Summary: e.Fact.Describe(), Facts: domain.InEnglish(e.Fact),
	}
}

func shownEntryOf(shown query.ShownEntry) entry {
	whole := entryOf(shown.Entry)
	switch carried := shown.Payload; {
	case shown.Erased:
		whole.Payload = &payload{Erased: true}
	case carried.Webhook != nil:
		whole.Payload = &payload{Headers: carried.Webhook.Headers, Body: string(carried.Webhook.Body)}
	case carried.Detail != nil:
		whole.Payload = &payload{Detail: carried.Detail}
	case carried.Values != nil:
		whole.Payload = &payload{Values: carried.Values}
	case carried.Outbound != nil:
		whole.Payload = &payload{Outbound: carried.Outbound}
	}
	return whole
}

// OneEntry names an entry of the log.
type OneEntry struct {
	InShop
	ID int64 `path:"id"`
}

func (s *service) addLog() {
	const group = "log"
	s.addChanges(group)
	s.addSearch(group)
	add(s, group, route{method: http.MethodGet, path: "/log", id: "list-entries", summary: "List the log's entries"}, s.listEntries)
	add(s, group, route{method: http.MethodGet, path: "/log/{id}", id: "get-entry", summary: "Read an entry with its payload"},
		func(c call, in *OneEntry) (*reply[entry], error) {
			shown, err := s.use.Log.Show(c.ctx, c.Shop.ID, domain.EntryID(in.ID))
			if err != nil {
				return nil, err
			}
			return replyWith(shownEntryOf(shown), nil)
		})
	add(s, group, route{method: http.MethodGet, path: "/log/{id}/story", id: "get-story",
		summary: "List all that followed from an entry's webhook, oldest first"},
		func(c call, in *struct {
			OneEntry
			Subject string `query:"subject" doc:"Leaves out what a mass event did to other orders"`
		}) (*reply[list[entry]], error) {
			story, err := s.use.Log.Trace(c.ctx, c.Shop.ID, domain.EntryID(in.ID), in.Subject)
			return replyWith(list[entry]{Items: mapped(story, entryOf)}, err)
		})
}

func (s *service) listEntries(c call, in *struct {
	InShop
	Stretch
	Types   []string `query:"type" maxItems:"10" doc:"Types such as event.raised, with commas between"`
	Subject string   `query:"subject" doc:"An order's whole number or an entity's id, in any case and with any signs. /search also takes its last digits"`
	Event   string   `query:"event" doc:"Only the entries that raised this event"`
	Trace   int64    `query:"trace" minimum:"0" doc:"Only what followed from this entry"`
	Acts    bool     `query:"acts" doc:"Only what a person or a token did"`
}) (*reply[list[entry]], error) {
	filter := app.EntryFilter{Page: in.page(), Subject: in.Subject, Event: domain.EventName(in.Event), Trace: domain.EntryID(in.Trace), Acts: in.Acts}
	for _, name := range in.Types {
		entryType, known := domain.EntryType(name), domain.EntryTypes()
		if !slices.Contains(known, entryType) {
			return nil, domain.Errorf(domain.Invalid, "unknown type %.40q%s", name, domain.Choices(entryType, known))
		}
		filter.Types = append(filter.Types, entryType)
	}
	if in.Subject != "" {
		found, err := s.use.Log.Find(c.ctx, c.Shop.ID, in.Subject)
		if err != nil {
			return nil, err
		}
		if len(found.Exact) > 0 && !slices.Contains(found.Exact, in.Subject) {
			filter.Subject = found.Exact[0]
		}
	}
	found, err := s.use.Log.ListEntries(c.ctx, c.Shop.ID, filter)
	return replyWith(listOf(found, entryOf), err)
}
