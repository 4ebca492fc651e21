package app

import (
	"time"

	"github.com/goccy/go-json"

	"notify/domain"
)

// EncodedEntry is an entry as a message of the log carries it. The message's payload is a JSON list of them.
// It has nothing personal: a handler reads the entry's own payload through a View.
type EncodedEntry struct {
	ID    domain.EntryID   `json:"id"`
	Shop  string           `json:"shop"`
	At    time.Time        `json:"at"`
	Type  domain.EntryType `json:"type"`
	Facts json.RawMessage  `json:"facts"`
}

// DecodeEntries reads the payload of a message of the log.
func DecodeEntries(payload []byte) ([]domain.Entry, error) {
	var encoded []EncodedEntry
	err := json.Unmarshal(payload, &encoded)
	entries := make([]domain.Entry, len(encoded))
	for i := 0; i < len(encoded) && err == nil; i++ {
		entries[i] = domain.Entry{ID: encoded[i].ID, Shop: encoded[i].Shop, At: encoded[i].At}
		entries[i].Fact, err = domain.DecodeFact(encoded[i].Type, encoded[i].Facts)
	}
	return entries, err
}
