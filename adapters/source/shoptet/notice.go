package shoptet

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"notify/adapters/source/inbound"
	"notify/domain"
)

const (
	maxTopicLength = 101
	maxIDLength    = 255
	// maxInstances is Notify's limit for one webhook, applied here before the ids take any memory.
	maxInstances = 10_000
)

// notice is a webhook's body.
type notice struct {
	EshopID   inbound.Text    `json:"eshopId,omitempty"`
	Event     string          `json:"event"`
	Created   timestamp       `json:"eventCreated"`
	Instances instances       `json:"eventInstance"`
	Payload   json.RawMessage `json:"payload,omitempty"`
}

// instances is eventInstance: a string, a number, a list, or a string that holds a list.
type instances struct {
	// ids has each once. It is empty if count is over the limit.
	ids   []string
	count int
}

func (n instances) MarshalJSON() ([]byte, error) { return json.Marshal(n.ids) }

func (n *instances) UnmarshalJSON(raw []byte) error {
	*n = instances{}
	switch raw[0] {
	case '[':
		return n.readList(raw)
	case '"':
		return json.Unmarshal(raw, (*quotedInstances)(n))
	}
	var single inbound.StrictText
	err := single.UnmarshalJSON(raw)
	n.setOnly(string(single.Text))
	return err
}

// quotedInstances reads a string without making a copy of it first.
type quotedInstances instances

func (q *quotedInstances) UnmarshalText(text []byte) error {
	// A product code may begin with a bracket without being a list.
	if n := (*instances)(q); !bytes.HasPrefix(bytes.TrimSpace(text), []byte("[")) || n.readList(text) != nil {
		n.setOnly(string(text))
	}
	return nil
}

func (n *instances) setOnly(id string) {
	if id != "" {
		*n = instances{ids: []string{id}, count: 1}
	}
}

// readList passes over an element that is no id.
func (n *instances) readList(raw []byte) error {
	var list inbound.List[inbound.Text]
	if err := json.Unmarshal(raw, &list); err != nil {
		return err
	}
	n.count = list.Len()
	if n.count > maxInstances {
		return nil
	}
	seen := map[inbound.Text]bool{"": true}
	for id := range list.All() {
		if !seen[id] && len(id) <= maxIDLength {
			seen[id] = true
			n.ids = append(n.ids, string(id))
		}
	}
	return nil
}

// readNotice keeps the event's name if only the number of ids is wrong.
func readNotice(body []byte) (notice, error) {
	n, err := inbound.Decode[notice](body)
	switch {
	case err != nil:
		return notice{}, domain.Because("shoptet.not_json")
	case n.Event == "" || len(n.Event) > maxTopicLength || strings.ContainsFunc(n.Event, func(r rune) bool { return r <= ' ' || r > '~' }):
		return notice{}, domain.Because("shoptet.no_event")
	case n.Instances.count > maxInstances:
		return notice{Event: n.Event}, domain.Because("shoptet.too_many", n.Instances.count, maxInstances)
	case slices.ContainsFunc(n.Instances.ids, func(id string) bool { return len(id) > maxIDLength }):
		return notice{}, domain.Because("shoptet.long_id", maxIDLength)
	default:
		return n, nil
	}
}

// body is the inverse of readNotice, for webhooks that are rebuilt or made up.
func (n notice) body() []byte {
	body, _ := json.Marshal(n) // strings, and JSON that was read as such
	return body
}

// moment writes eventCreated in the same way, whichever zone it was given in.
func (n notice) moment() string {
	if at := n.Created.time(); !at.IsZero() {
		return strconv.FormatInt(at.Unix(), 10)
	}
	return string(n.Created)
}

// repeatKey is the same for a webhook and its entry in the history, which spells the four fields in its own way.
func (n notice) repeatKey() string {
	key := make([]byte, 0, 96)
	for _, part := range slices.Concat([]string{string(n.EshopID), n.Event, n.moment()}, slices.Sorted(slices.Values(n.Instances.ids))) {
		// AppendQuote would grow the key to its exact size each time, which is quadratic.
		key = append(key, strconv.Quote(part)...)
	}
	return string(key)
}
