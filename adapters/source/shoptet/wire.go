package shoptet

import (
	"bytes"
	"encoding/json"
	"strconv"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"notify/adapters/source/inbound"
	"notify/domain"
)

// timeLayout differs from RFC 3339 in having no colon in the offset.
const timeLayout = "2006-01-02T15:04:05-0700"

func formatTime(t time.Time) string { return t.UTC().Format(timeLayout) }

// timestamp is one of Shoptet's times, most of which can be null.
type timestamp inbound.Text

func (t *timestamp) UnmarshalJSON(raw []byte) error { return (*inbound.Text)(t).UnmarshalJSON(raw) }

// time returns the zero time for one that is missing or makes no sense.
func (t timestamp) time() time.Time {
	for _, layout := range [...]string{timeLayout, time.RFC3339} {
		if parsed, err := time.Parse(layout, string(t)); err == nil {
			return parsed.UTC()
		}
	}
	return time.Time{}
}

// uidOf distinguishes entities that have had the same code and have no GUID. The shop's id is
// no part of it: a token may lack the right to read that, and a list must agree with a fetch.
func uidOf(code string, created time.Time) string {
	if created.IsZero() {
		return ""
	}
	return domain.MadeUpUID + code + "@" + strconv.FormatInt(created.Unix(), 10)
}

// optionalMoney leaves out an amount that makes no sense, for a price that its entity can do without.
func optionalMoney(amount inbound.Text, currency string) *domain.Money {
	money, _ := domain.ParseMoney(string(amount), currency)
	return money
}

// unwrap returns the object's member of that name or, without one, the object itself.
// It walks the members, because a map of them could take many times the object's size.
func unwrap(object json.RawMessage, member string) json.RawMessage {
	if member == "" {
		return object
	}
	// From a bytes.Buffer the decoder reads in place, so a value is a part of the object and no copy.
	decoder := jsontext.NewDecoder(bytes.NewBuffer(object), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	if opening, err := decoder.ReadToken(); err != nil || opening.Kind() != '{' {
		return object
	}
	for decoder.PeekKind() == '"' {
		name, err := decoder.ReadToken()
		wanted := err == nil && name.String() == member
		value, err := decoder.ReadValue()
		if err != nil {
			break
		}
		if wanted {
			return json.RawMessage(value)
		}
	}
	return object
}
