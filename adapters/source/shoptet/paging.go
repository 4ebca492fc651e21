package shoptet

import (
	"context"
	"encoding/json"
	"maps"
	"net/url"
	"strconv"

	"notify/adapters/source/inbound"
)

// maxPageRows is well above the largest page that Notify asks for.
const maxPageRows = 2000

type paginator struct{ TotalCount, PageCount, ItemsPerPage int }

// page is one page of a list. One past the end is empty and has no paginator.
type page struct {
	paginator
	// rows are decoded one by one, so that an odd one costs no other.
	rows []json.RawMessage
}

// readPage reads the rows that the reply holds under member.
func (s *session) readPage(ctx context.Context, list call, member string, number, size int) (page, error) {
	query := url.Values{"page": {strconv.Itoa(number)}, "itemsPerPage": {strconv.Itoa(size)}}
	maps.Copy(query, list.query)
	list.query = query
	answer, err := s.send(ctx, list)
	if err != nil || answer.refused() && answer.code() == "page-not-found" {
		return page{}, err
	}
	var found page
	err = s.read(list.endpoint, answer, func(data json.RawMessage) (ok bool) {
		found, ok = pageIn(data, member, number)
		return ok
	})
	return found, err
}

func pageIn(data json.RawMessage, member string, number int) (page, bool) {
	counts, _ := inbound.Decode[struct { // without them the page is not believed, below
		TotalCount   inbound.Text `json:"totalCount"`
		PageCount    inbound.Text `json:"pageCount"`
		ItemsPerPage inbound.Text `json:"itemsPerPage"`
	}](unwrap(data, "paginator"))
	var p page
	var err error
	if p.PageCount, err = strconv.Atoi(string(counts.PageCount)); err != nil {
		return page{}, false
	}
	var rows inbound.List[json.RawMessage]
	if json.Unmarshal(unwrap(data, member), &rows) != nil || rows.Len() > maxPageRows {
		return page{}, false
	}
	for row, err := range rows.Each() {
		if err != nil {
			row = nil // a null, which still counts as a row that could not be read
		}
		p.rows = append(p.rows, row)
	}
	// These two only help to notice a list that shrinks while it is read.
	p.TotalCount, _ = strconv.Atoi(string(counts.TotalCount))
	p.ItemsPerPage, _ = strconv.Atoi(string(counts.ItemsPerPage))
	if len(p.rows) > 0 {
		return p, true
	}
	return p, counts.TotalCount == "0" || rows.Present() && number > p.PageCount
}

// position is how far a list has been read, one page to a step.
type position struct {
	// Read counts the pages that have been read.
	Read int `json:"read,omitempty"`
	// Total is how long the list was at the latest page.
	Total int `json:"total,omitempty"`
}

func (p position) nextPage() int { return p.Read + 1 }

// advance moves past the page just read. If the list has shrunk, items have slid onto pages
// already read, so it goes back far enough to find them. Growth only shows items twice.
func (p *position) advance(list paginator) (done bool) {
	lost := p.Total - list.TotalCount
	p.Total = list.TotalCount
	if lost > 0 && p.Read > 0 {
		size := max(list.ItemsPerPage, 1)
		p.Read = max(0, p.Read-(lost+size-1)/size)
		return false
	}
	p.Read++
	return p.Read >= list.PageCount
}
