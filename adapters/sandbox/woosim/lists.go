package woosim

import (
	"cmp"
	"slices"
	"strconv"
	"time"
)

const zoneless = "2006-01-02T15:04:05"

// Record is what all that a site stores has.
type Record struct {
	ID                int
	Created, Modified time.Time
}

func (r Record) record() Record { return r }

type recorded interface{ record() Record }

// stamp fills in what was left out of a new record.
func (s *Server) stamp(r *Record) {
	r.ID, r.Created = s.nextID(), cmp.Or(r.Created, s.now())
	r.Modified = cmp.Or(r.Modified, r.Created)
}

func find[T recorded](all []T, id int) (found T, ok bool) {
	if i := slices.IndexFunc(all, func(each T) bool { return each.record().ID == id }); i >= 0 {
		return all[i], true
	}
	return found, false
}

// withDate adds a time by the shop's clock and in UTC, neither with a zone.
func (s *Server) withDate(body object, name string, at time.Time) object {
	body[name], body[name+"_gmt"] = nil, nil
	if !at.IsZero() {
		body[name], body[name+"_gmt"] = at.UTC().Add(s.config.Offset).Format(zoneless), at.UTC().Format(zoneless)
	}
	return body
}

func (s *Server) withRecord(body object, r Record) object {
	body["id"] = r.ID
	return s.withDate(s.withDate(body, "date_created", r.Created), "date_modified", r.Modified)
}

// bound reads a filter's time, which is the shop's unless dates_are_gmt says otherwise. One with a zone is shifted.
func (s *Server) bound(call request, name string) (at time.Time, ok bool) {
	text := call.query.Get(name)
	if text == "" || s.config.Old && name != "after" {
		return at, true
	}
	if zoned, err := time.Parse(time.RFC3339, text); err == nil {
		s.mistake("%s has a zone, which shifts it: %s", name, text)
		return zoned.Add(s.config.Offset), true
	}
	at, err := time.Parse(zoneless, text)
	if call.query.Get("dates_are_gmt") != "true" {
		at = at.Add(-s.config.Offset)
	}
	return at, err == nil
}

// list filters, sorts and pages. orders are the values that orderby may have, the default first.
func list[T recorded](s *Server, call request, all []T, keep func(T) bool, render func(T) object, orders ...string) answer {
	bounds := map[string]time.Time{}
	for _, name := range []string{"after", "modified_after", "modified_before"} {
		at, ok := s.bound(call, name)
		bounds[name] = at
		if !ok {
			return s.invalid(call, name)
		}
	}
	rows := slices.DeleteFunc(slices.Clone(all), func(row T) bool {
		r, before := row.record(), bounds["modified_before"]
		return !keep(row) || !r.Created.After(bounds["after"]) || !r.Modified.After(bounds["modified_after"]) ||
			!before.IsZero() && !r.Modified.Before(before)
	})

	by, direction := cmp.Or(call.query.Get("orderby"), orders[0]), cmp.Or(call.query.Get("order"), "desc")
	size, sizeErr := strconv.Atoi(cmp.Or(call.query.Get("per_page"), "10"))
	number, numberErr := strconv.Atoi(cmp.Or(call.query.Get("page"), "1"))
	switch {
	case !slices.Contains(orders, by):
		return s.invalid(call, "orderby")
	case direction != "asc" && direction != "desc":
		return s.invalid(call, "order")
	case sizeErr != nil || size < 1 || size > 100:
		return s.invalid(call, "per_page")
	case numberErr != nil || number < 1:
		return s.invalid(call, "page")
	}
	slices.SortFunc(rows, func(a, b T) int { return compare(a.record(), b.record(), by) })
	if direction == "desc" {
		slices.Reverse(rows)
	}

	size = min(size, cmp.Or(s.config.MaxPerPage, size))
	bodies := []object{}
	for _, row := range rows[min((number-1)*size, len(rows)):min(number*size, len(rows))] {
		bodies = append(bodies, render(row))
	}
	return answer{body: bodies, header: map[string]int{"X-WP-Total": len(rows), "X-WP-TotalPages": (len(rows) + size - 1) / size}}
}

func compare(a, b Record, by string) int {
	switch by {
	case "id", "name":
		return a.ID - b.ID
	case "modified":
		return cmp.Or(a.Modified.Compare(b.Modified), a.ID-b.ID)
	}
	return cmp.Or(a.Created.Compare(b.Created), a.ID-b.ID)
}

func every[T any](T) bool { return true }
