package compress

import (
	"bytes"

	"github.com/google/uuid"
)

// UUIDs are most of what the dictionary leaves of an order's entries, and as text they are twice their size.
const (
	// idMark comes before a UUID's bytes. It is no part of any UTF-8 text.
	idMark   = 0xff
	idLength = len("00000000-0000-0000-0000-000000000000")
)

// shortenIDs appends a text that has no idMark, with each lower-case UUID as bytes.
func shortenIDs(shortened, text []byte) []byte {
	for i := 0; i+idLength <= len(text); i++ {
		if text[i+8] != '-' || text[i+13] != '-' {
			continue
		}
		candidate := text[i : i+idLength]
		if id, err := uuid.ParseBytes(candidate); err == nil && !bytes.ContainsAny(candidate, "ABCDEF") {
			shortened = append(append(append(shortened, text[:i]...), idMark), id[:]...)
			text, i = text[i+idLength:], -1
		}
	}
	return append(shortened, text...)
}

func restoreIDs(shortened []byte) ([]byte, error) {
	text := make([]byte, 0, len(shortened)+2*idLength)
	for {
		before, rest, found := bytes.Cut(shortened, []byte{idMark})
		text = append(text, before...)
		if !found {
			return text, nil
		}
		var id uuid.UUID
		if copy(id[:], rest) < len(id) {
			return nil, errDamaged
		}
		text, shortened = append(text, id.String()...), rest[len(id):]
	}
}
