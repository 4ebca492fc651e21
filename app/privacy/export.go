package privacy

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"time"
	"unicode/utf8"

	"notify/app"
	"notify/domain"
)

// Export is one buyer's data, found and logged, and ready to be written.
type Export struct {
	head   exportHead
	search *search
}

type exportHead struct {
	Shop       string    `json:"shop"`
	Customer   string    `json:"customer"`
	ExportedAt time.Time `json:"exported_at"`
	Orders     []string  `json:"orders"`
	// Withheld are the records that hold other people's data too.
	Withheld []exportedEntry `json:"withheld"`
}

type exportedEntry struct {
	Entry string           `json:"entry"`
	Type  domain.EntryType `json:"type"`
	At    time.Time        `json:"at"`
}

type exportedRecord struct {
	exportedEntry
	Source  string           `json:"source,omitempty"`
	Subject string           `json:"subject,omitempty"`
	Webhook *exportedWebhook `json:"webhook,omitempty"`
	Detail  *domain.Detail   `json:"detail,omitempty"`
	// Messages has several only for a plan of them.
	Messages []exportedMessage  `json:"messages,omitempty"`
	Line     *domain.DigestLine `json:"digest_line,omitempty"`
}

type exportedWebhook struct {
	Topic string `json:"topic,omitempty"`
	// Body is the JSON that came, or else a string.
	Body any `json:"body"`
}

// exportedMessage leaves out the recipient and whoever is mentioned, who are other people.
type exportedMessage struct {
	Destinations []string       `json:"destinations,omitempty"`
	Message      domain.Message `json:"message,omitzero"`
	Event        domain.Event   `json:"event,omitzero"`
}

// Export finds all that is stored about a buyer, and logs who asked.
func (b *Buyers) Export(ctx context.Context, request Request) (*Export, error) {
	search, err := b.search(ctx, request)
	if err != nil {
		return nil, err
	}
	store := b.Eraser.Store
	export := &Export{search: search, head: exportHead{
		Shop: request.Shop, Customer: domain.NormalEmail(request.Email), ExportedAt: store.Now().UTC(),
		Orders: search.holdings(request.Email).Orders, Withheld: []exportedEntry{},
	}}
	export.withholdOthers()
	return export, app.UpdateEvenIfSuspended(ctx, store, request.Shop, request.By, func(_ app.View, change *app.Change) error {
		change.Append(domain.Entry{By: request.By, Fact: domain.DataExported{Payloads: len(search.found)}}, nil)
		return nil
	})
}

// withholdOthers leaves only the records that are the buyer's alone. An order's version under another address is theirs
// if it has their name, as after a corrected typo, and otherwise another person's. If an order or a payment has been
// another's, a record of it that names nobody is the buyer's only between their first version and the other's first.
func (e *Export) withholdOthers() {
	s := e.search
	slices.SortFunc(s.found, func(a, b record) int { return cmp.Compare(a.ID, b.ID) })
	// doubted are the ties and traces whose next records may be another's.
	doubted, doubtedTraces, passedOn := map[domain.Tie]bool{}, map[domain.EntryID]bool{}, map[domain.Tie]bool{}
	for _, found := range s.found {
		for _, tie := range found.Firm {
			doubted[tie] = doubted[tie] || !found.shared && s.isOthers(found)
		}
	}
	s.found = slices.DeleteFunc(s.found, func(found record) bool {
		others, own := s.isOthers(found), s.isBuyers(found)
		doubt := others || !own && (doubtedTraces[found.TraceID()] || slices.ContainsFunc(found.Firm, func(tie domain.Tie) bool { return doubted[tie] }))
		if !found.shared && (doubt || own) {
			doubtedTraces[found.TraceID()] = doubt
			for _, tie := range found.Firm {
				passedOn[tie] = passedOn[tie] || others
				doubted[tie] = doubt || passedOn[tie]
			}
		}
		if found.shared || doubt {
			e.head.Withheld = append(e.head.Withheld, exportedEntryOf(found.Entry))
		}
		return found.shared || doubt
	})
}

func exportedEntryOf(entry domain.Entry) exportedEntry {
	return exportedEntry{Entry: entry.ID.String(), Type: entry.Fact.Type(), At: entry.At.UTC()}
}

// WriteJSON writes one JSON object. It reads a record at a time, so that a buyer of any size fits in memory.
func (e *Export) WriteJSON(w io.Writer) error {
	head, err := indented(e.head, "")
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(w, "%s,\n  \"records\": [", bytes.TrimSuffix(head, []byte("\n}"))); err != nil {
		return err
	}
	separator := ""
	for _, found := range e.search.found {
		payload, err := payloadOf(e.search.view, found.ID)
		if err != nil {
			return err
		}
		if payload == nil {
			continue // it was erased a moment ago
		}
		text, err := indented(e.record(found.Entry, *payload), "    ")
		if err == nil {
			_, err = fmt.Fprintf(w, "%s\n    %s", separator, text)
		}
		if err != nil {
			return err
		}
		separator = ","
	}
	_, err = io.WriteString(w, "\n  ]\n}\n")
	return err
}

func indented(value any, prefix string) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(prefix, "  ")
	err := encoder.Encode(value)
	return bytes.TrimSpace(text.Bytes()), err
}

func (e *Export) record(entry domain.Entry, payload domain.Payload) exportedRecord {
	record := exportedRecord{
		exportedEntry: exportedEntryOf(entry), Source: entry.Arrival().Source + entry.Snapshot().Source, Subject: entry.Subject,
		Detail: payload.Detail, Line: payload.Line,
	}
	add := func(msg domain.OutboundMessage, destinations ...string) {
		msg.Message.Mentions = nil
		record.Messages = append(record.Messages, exportedMessage{Destinations: withAll(nil, destinations...), Message: msg.Message, Event: msg.Event})
	}
	switch {
	case payload.Webhook != nil:
		body := e.search.Sources.Mask(payload.Webhook.Body)
		record.Webhook = &exportedWebhook{Topic: payload.Webhook.Topic, Body: string(body)}
		if utf8.Valid(body) && json.Valid(body) {
			record.Webhook.Body = json.RawMessage(body)
		}
	case payload.Outbound != nil:
		queued, _ := entry.Fact.(domain.DeliveryQueued)
		released, _ := entry.Fact.(domain.DeliveryReleased)
		add(*payload.Outbound, queued.Destination, released.Destination)
	case payload.Plan != nil:
		for _, group := range payload.Plan.Groups {
			add(group.Outbound, group.Destinations...)
		}
	}
	return record
}
