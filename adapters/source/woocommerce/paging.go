package woocommerce

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/domain"
)

const (
	// fullPage is the most that the API gives. smallPage serves where that many rows are too much for a reply, or for the site.
	fullPage  = 100
	smallPage = 10
)

// row is what can be read of a listed thing however odd the rest is.
type row struct {
	raw               json.RawMessage
	id                string
	created, modified time.Time
}

func rowOf(raw json.RawMessage) row {
	head, _ := inbound.Decode[struct { // what is no object has no id
		ID       inbound.Text `json:"id"`
		Created  inbound.Text `json:"date_created_gmt"`
		Modified inbound.Text `json:"date_modified_gmt"`
	}](raw)
	created := head.Created.Time(gmtLayout)
	return row{raw: raw, id: head.ID.ID(), created: created, modified: cmp.Or(head.Modified.Time(gmtLayout), created)}
}

// page is one answer of a list. total and pages are zero if the site did not say.
type page struct {
	rows         []row
	total, pages int
	more         bool
	// clock is the site's time, or zero.
	clock time.Time
}

func (s *session) readPage(ctx context.Context, list call, number, size int) (read page, err error) {
	list = list.with("per_page", strconv.Itoa(size))
	if number > 1 {
		list = list.with("page", strconv.Itoa(number))
	}
	answer, err := s.do(ctx, list)
	if err != nil {
		return read, err
	}
	var rows inbound.List[json.RawMessage]
	if json.Unmarshal(answer.value, &rows) != nil || !rows.Present() || rows.Len() > maxRows {
		return read, remote.Unreadable(list.name())
	}
	for raw, err := range rows.Each() {
		if err != nil {
			raw = nil // it still takes up a place on the page
		}
		read.rows = append(read.rows, rowOf(raw))
	}
	read.clock, _ = http.ParseTime(answer.Header.Get("Date"))
	read.total, _ = answer.number("X-WP-Total")
	pages, counted := answer.number("X-WP-TotalPages")
	read.pages, read.more = pages, len(read.rows) > 0 && (number < pages || !counted && len(read.rows) >= size)
	return read, nil
}

// maxRows bounds what is made of a reply from a site that does not page as it should.
const maxRows = 100 * fullPage

// readAll reads the rows that have an id from a short list, and reports whether that was all of it.
func (s *session) readAll(ctx context.Context, list call, maxPages int) (rows []row, whole bool, err error) {
	for number := 1; number <= maxPages && !whole; number++ {
		page, err := s.readPage(ctx, list, number, fullPage)
		if err != nil {
			return nil, false, err
		}
		for _, row := range page.rows {
			if row.id != "" {
				rows = append(rows, row)
			}
		}
		whole = !page.more
	}
	return rows, whole, nil
}

// bookmark is a place in a list: after so many rows, of which the last had an id. The zero one is the beginning.
type bookmark struct {
	offset, size int
	last         string
}

func (b bookmark) String() string { return fmt.Sprintf("%d %d %q", b.offset, b.size, b.last) }

func parseBookmark(text string) (b bookmark) {
	if _, err := fmt.Sscanf(text, "%d %d %q", &b.offset, &b.size, &b.last); err != nil {
		return bookmark{}
	}
	return b
}

// stretch is the rest of a page, from a bookmark on.
type stretch struct {
	page
	start bookmark
}

// after is the bookmark behind the first count rows, as text. It is empty at the end of the list.
func (s stretch) after(count int) string {
	if count == 0 || count == len(s.rows) && !s.more {
		return ""
	}
	return bookmark{offset: s.start.offset + count, size: s.start.size, last: s.rows[count-1].id}.String()
}

// resume reads on from a bookmark. If the rows before it have moved, as when one was edited,
// another would be skipped, so it starts again from the beginning.
func (s *session) resume(ctx context.Context, list call, at bookmark) (stretch, error) {
	at.size = cmp.Or(at.size, fullPage)
	number, skipped := at.offset/at.size+1, at.offset%at.size
	read, err := s.readPage(ctx, list, number, at.size)
	switch {
	case overwhelmed(err) && at.size > smallPage:
		at.size = smallPage
		return s.resume(ctx, list, at)
	case err != nil:
		return stretch{}, err
	case at.offset == 0 && read.more:
		at.size = len(read.rows) // a plug-in may have set a lower limit
	}
	if at.offset == 0 {
		return stretch{read, at}, nil
	}

	earlier := read.rows[:min(skipped, len(read.rows))]
	if skipped == 0 {
		// It is read second, so that it shows any move up to the time when the other was read.
		previous, err := s.readPage(ctx, list, number-1, at.size)
		if err != nil {
			return stretch{}, err
		}
		earlier = previous.rows
	}
	if len(earlier) != cmp.Or(skipped, at.size) || earlier[len(earlier)-1].id != at.last {
		return s.resume(ctx, list, bookmark{size: at.size})
	}
	read.rows = read.rows[skipped:]
	return stretch{read, at}, nil
}

// overwhelmed reports whether fewer rows might do: the reply was too long, or PHP may have run out of memory.
func overwhelmed(err error) bool {
	failure, ok := errors.AsType[*domain.SourceError](err)
	return ok && (failure.ServerError || failure.Detail.Code == "remote.answer_too_long")
}
