package remote

import (
	"cmp"
	"context"
	"maps"
	"time"

	"notify/domain"
)

// List is one of a vendor's lists that can be asked for a period.
type List struct {
	// Name is what its cursor is stored under.
	Name string
	// Events are those that it can bring. It is read only while one is followed.
	Events []domain.EventName
	// Compared are those among them that are found by comparing a row with its known state.
	// When one is first followed, the recent rows are read once, so that their state is noted.
	Compared []domain.EventName
	// OldestFirst says that the rows are sorted by the time that they are asked by.
	OldestFirst bool
	// Read hands a page of the rows from one whole second to another, both included, to the backlog.
	// page is empty for the first, and otherwise the Next of the one before.
	Read func(ctx context.Context, from, to time.Time, page string) (Page, error)
}

// Page says what Read found.
type Page struct {
	// Newest is the latest time that a row showed, and zero if there was none.
	Newest time.Time
	// Next is empty on the last page.
	Next string
	// Total is how many rows the period has, if the vendor says. A list whose pages are numbered needs it.
	Total int
	// Clock is the vendor's time when it answered. It is needed from a server whose clock nobody may be keeping right.
	Clock time.Time
}

// Scan is how far a List has been read.
type Scan struct {
	Progress
	Sweep Sweep  `json:"sweep,omitzero"`
	Page  string `json:"page,omitempty"`
	Total int    `json:"total,omitempty"`
}

// Scans are a source's, by the list's name.
type Scans map[string]Scan

// Step does the work of a RemoteSource's CatchUp: it reads a page of each list in turn, up to the
// first that has more. store is called only if anything has changed, so an idle shop costs no write.
func (s Scans) Step(ctx context.Context, source domain.Source, now time.Time, lists []List, store func(Scans) error) (more bool, err error) {
	next := Scans{}
	maps.Copy(next, s)
	for _, list := range lists {
		scan, listHasMore, listErr := s[list.Name].step(ctx, source.State, now, list)
		next[list.Name] = scan
		if scan == (Scan{}) {
			delete(next, list.Name)
		}
		if listErr != nil && !SpoilsOnlyItsList(listErr) {
			err = listErr
			break
		}
		more, err = listHasMore, cmp.Or(err, listErr)
		if more {
			break
		}
	}
	if !maps.Equal(s, next) {
		if err := store(next); err != nil {
			return false, err
		}
	}
	return more, err
}

func (s Scan) step(ctx context.Context, state domain.SourceState, now time.Time, list List) (_ Scan, more bool, err error) {
	first, _ := state.Since.Span(list.Events)
	_, compared := state.Since.Span(list.Compared)
	progress, goOn := s.Trusted(s.Sweep, now)
	s.Progress = progress
	if !goOn || first.IsZero() {
		s = Scan{Progress: progress}
	}
	sweep := s.Sweep
	if sweep.To.IsZero() {
		sweep = s.Next(first, compared, now)
		sweep.From, sweep.To = domain.SourceTime(domain.Later(sweep.From, state.ListsFrom)), domain.SourceTime(sweep.To)
	}
	if first.IsZero() || sweep.To.Before(sweep.From) {
		return s, false, nil
	}
	page, err := list.Read(ctx, sweep.From, sweep.To, s.Page)
	if err != nil {
		return s, false, err
	}
	sweep.Newest = domain.Later(sweep.Newest, page.Newest)
	switch reached := domain.SourceTime(page.Newest); {
	case s.Page != "" && page.Total < s.Total:
		// A row has left the period, so another has slid onto a page that was read already.
		return Scan{Progress: s.Progress, Sweep: sweep}, true, nil
	case page.Next == "" || list.OldestFirst && reached.After(sweep.To):
		done := Scan{Progress: s.After(sweep.endedBy(page.Clock))}
		return done, compared.After(done.Baseline) || now.Sub(sweep.To) > SweepContinuity, nil
	case list.OldestFirst && reached.After(sweep.From):
		// A first page skips nothing, however the rows move. Later ones are asked for only while a page's rows share one second.
		sweep.From = reached
		return Scan{Progress: s.Progress, Sweep: sweep}, true, nil
	}
	return Scan{Progress: s.Progress, Sweep: sweep, Page: page.Next, Total: page.Total}, true, nil
}
