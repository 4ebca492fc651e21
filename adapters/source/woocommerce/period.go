package woocommerce

import (
	"context"
	"slices"
	"time"

	"notify/adapters/source/remote"
	"notify/domain"
)

// taker hands rows to the backlog. It returns how many it has got through, which is at least one.
type taker func(ctx context.Context, rows []row) (taken int, err error)

// reader is a remote.List's Read.
type reader = func(ctx context.Context, from, to time.Time, page string) (remote.Page, error)

// changed reads a list by the time of its rows' last change, oldest first.
func (s *session) changed(list call, take taker) reader {
	return func(ctx context.Context, from, to time.Time, mark string) (remote.Page, error) {
		// The bound is exclusive. It has no Z, for which WooCommerce before 11.3 shifts it by the shop's zone.
		list := list.with("modified_after", from.Add(-time.Second).UTC().Format(gmtLayout)).
			with("dates_are_gmt", "true").with("orderby", "modified").with("order", "asc")
		read, err := s.resume(ctx, list, parseBookmark(mark))
		if err == nil && read.start.offset == 0 {
			read, err = s.skipOlder(ctx, list, read, from)
		}
		if err != nil {
			return remote.Page{}, err
		}

		var due []row
		var places []int
		for i, row := range read.rows {
			if row.id != "" && (row.modified.IsZero() || !row.modified.Before(from) && !row.modified.After(to)) {
				due, places = append(due, row), append(places, i)
			}
		}
		end := len(read.rows)
		if len(due) > 0 {
			taken, err := take(ctx, due)
			if err != nil {
				return remote.Page{}, err
			}
			if taken < len(due) {
				end = places[taken]
			}
		}
		found := remote.Page{Next: read.after(end), Clock: read.clock}
		for _, row := range read.rows[:end] {
			if !row.modified.Before(from) {
				found.Newest = domain.Later(found.Newest, row.modified)
			}
		}
		return found, nil
	}
}

// skipOlder finds the page on which a period begins, for WooCommerce before 5.8, which ignores the bound and lists all.
func (s *session) skipOlder(ctx context.Context, list call, first stretch, from time.Time) (stretch, error) {
	if !first.more || !before(first.rows[len(first.rows)-1].modified, from) {
		return first, nil
	}
	// The last page is tried first, since as a rule little has changed.
	found, low, high := first, 1, first.pages
	for number := high; low < high; number = (low + high + 1) / 2 {
		read, err := s.readPage(ctx, list, number, first.start.size)
		switch {
		case err != nil:
			return stretch{}, err
		case len(read.rows) > 0 && before(read.rows[0].modified, from):
			found, low = stretch{read, bookmark{offset: (number - 1) * first.start.size, size: first.start.size}}, number
		default:
			high = number - 1
		}
	}
	return found, nil
}

// added reads a list that has its newest rows first, as far back as the period goes.
func (s *session) added(list func(from time.Time) call, take func(context.Context, []row) error) reader {
	return func(ctx context.Context, from, to time.Time, mark string) (remote.Page, error) {
		at := parseBookmark(mark)
		if mark == "" {
			at.size = smallPage * 2 // this page is read at every check, and as a rule has nothing new
		}
		read, err := s.resume(ctx, list(from), at)
		if err != nil {
			return remote.Page{}, err
		}
		found := remote.Page{Next: read.after(len(read.rows)), Clock: read.clock}
		var due []row
		for _, row := range read.rows {
			if row.id != "" && !row.created.Before(from) && !row.created.After(to) {
				due, found.Newest = append(due, row), domain.Later(found.Newest, row.created)
			}
		}
		if found.Next != "" && before(read.rows[len(read.rows)-1].created, from) {
			found.Next = ""
		}
		slices.Reverse(due)
		return found, take(ctx, due)
	}
}

// before is false for a row without a date, which says nothing of those around it.
func before(at, bound time.Time) bool { return !at.IsZero() && at.Before(bound) }
