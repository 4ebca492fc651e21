package compress

import (
	"bytes"
	"encoding/binary"
	"time"

	"github.com/google/uuid"
)

// UUIDs and times are most of what the dictionary leaves of an order's entries, and as text they are several
// times their size. Each is replaced by a mark and its bytes. Neither mark is part of any UTF-8 text.
const (
	idMark   = 0xff
	timeMark = 0xfe

	idLength   = len("00000000-0000-0000-0000-000000000000")
	timeLength = len("2006-01-02T15:04:05")
)

// shorten appends a UTF-8 text with its UUIDs and times as bytes. Both are found by their first dash.
func shorten(to, text []byte) []byte {
	for from := 0; ; {
		skipped := bytes.IndexByte(text[from:], '-')
		if skipped < 0 {
			return append(to, text...)
		}
		dash := from + skipped
		if id, ok := idAt(text, dash-8); ok {
			to = append(append(append(to, text[:dash-8]...), idMark), id[:]...)
			text, from = text[dash-8+idLength:], 0
		} else if seconds, ok := timeAt(text, dash-4); ok {
			to = binary.BigEndian.AppendUint32(append(append(to, text[:dash-4]...), timeMark), seconds)
			text, from = text[dash-4+timeLength:], 0
		} else {
			from = dash + 1
		}
	}
}

// idAt and timeAt take only the spelling that restore writes.
func idAt(text []byte, start int) (id uuid.UUID, ok bool) {
	if start < 0 || start+idLength > len(text) || text[start+13] != '-' {
		return id, false
	}
	spelled := text[start:][:idLength]
	id, err := uuid.ParseBytes(spelled)
	return id, err == nil && !bytes.ContainsAny(spelled, "ABCDEF")
}

func timeAt(text []byte, start int) (seconds uint32, ok bool) {
	if start < 0 || start+timeLength > len(text) || text[start+10] != 'T' {
		return 0, false
	}
	spelled := string(text[start:][:timeLength])
	at, err := time.Parse(time.RFC3339, spelled+"Z")
	seconds = uint32(at.Unix())
	return seconds, err == nil && string(appendTime(make([]byte, 0, timeLength+1), seconds)) == spelled
}

func appendTime(text []byte, seconds uint32) []byte {
	// Go writes this layout fastest. Its last character is the zone.
	text = time.Unix(int64(seconds), 0).UTC().AppendFormat(text, time.RFC3339)
	return text[:len(text)-1]
}

// restore undoes shorten.
func restore(shortened []byte) ([]byte, error) {
	text := make([]byte, 0, len(shortened)+3*idLength)
	for i := 0; i < len(shortened); i++ {
		mark := shortened[i]
		if mark < timeMark {
			continue
		}
		text = append(text, shortened[:i]...)
		switch rest := shortened[i+1:]; {
		case mark == idMark && len(rest) >= 16:
			text, shortened = append(text, uuid.UUID(rest).String()...), rest[16:]
		case mark == timeMark && len(rest) >= 4:
			text, shortened = appendTime(text, binary.BigEndian.Uint32(rest)), rest[4:]
		default:
			return nil, errDamaged
		}
		i = -1
	}
	return append(text, shortened...), nil
}
