package domain

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
)

// Head names the log's chain as far as one link. Keeping it outside the database lets a later check find a cut tail.
type Head struct {
	Link int64
	Hash string
}

func (h Head) String() string { return fmt.Sprintf("%d:%s", h.Link, h.Hash) }

// ParseHead reads what Head.String wrote. A partly copied head is refused, since it would make an intact log look
// altered.
func ParseHead(text string) (Head, error) {
	number, hash, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(text), "head "), ":")
	link, err := strconv.ParseInt(number, 10, 64)
	sum, hexErr := hex.DecodeString(hash)
	if whole := link == 0 && hash == "" || link > 0 && len(sum) == sha256.Size; err != nil || hexErr != nil || !whole {
		return Head{}, Errorf(Invalid, "%.90q is not a whole head: a number, a colon and 64 hex digits, as `notify log verify` prints it", text)
	}
	return Head{Link: link, Hash: strings.ToLower(hash)}, nil
}

// Verified is the result of a check of the log that found nothing wrong.
type Verified struct {
	Entries int64
	Head    Head
}
