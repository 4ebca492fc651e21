package api

import (
	"errors"
	"strconv"
	"time"

	"notify/app/access"
	"notify/app/query"
	"notify/app/shops"

	"notify/app"
	"notify/domain"
)

// The inputs that operations share are exported because huma fills in no others.

// InShop is the shop in the path. A shop's token has been checked against it.
type InShop struct {
	Shop string `path:"shop" doc:"The shop's id"`
}

// One names an item of a list.
type One struct {
	InShop
	ID string `path:"id"`
}

// IfMatch guards against overwriting a change that the caller has not seen.
type IfMatch struct {
	Revision string `header:"If-Match" doc:"The ETag that was last read, or * for any. If it has changed since or does not exist, the answer is 412"`
}

// Paging selects one page of a list.
type Paging struct {
	Cursor int64 `query:"cursor" minimum:"0" doc:"The next_cursor of the page before"`
	Limit  int   `query:"limit" minimum:"1" maximum:"500" default:"50"`
}

// Stretch is Paging within a period, in either order.
type Stretch struct {
	Paging
	Order string    `query:"order" enum:"newest,oldest" default:"newest"`
	Since time.Time `query:"since" doc:"Inclusive, as RFC 3339"`
	Until time.Time `query:"until" doc:"Exclusive, as RFC 3339"`
}

func (p Paging) page() app.Page {
	return app.Page{Newest: true, Before: domain.EntryID(p.Cursor), Limit: p.Limit}
}

func (s Stretch) page() app.Page {
	page := s.Paging.page()
	page.Since, page.Until = s.Since, s.Until
	if s.Order == "oldest" {
		page.Newest, page.After, page.Before = false, page.Before, 0
	}
	return page
}

type reply[T any] struct{ Body T }

func replyWith[T any](body T, err error) (*reply[T], error) { return &reply[T]{body}, err }

// tagged is a reply with the revision that If-Match takes.
type tagged[T any] struct {
	ETag string `header:"ETag"`
	Body T
}

func tag[T any](revision string, body T) *tagged[T] {
	return &tagged[T]{ETag: strconv.Quote(revision), Body: body}
}

type list[T any] struct {
	Items      []T    `json:"items" nullable:"false"`
	NextCursor string `json:"next_cursor,omitempty" doc:"Set while there may be more. A filtered page can be short, or empty, and still have one"`
}

func listOf[From, To any](listing query.Listing[From], convert func(From) To) list[To] {
	return list[To]{Items: mapped(listing.Items, convert), NextCursor: idOrNone(listing.Next)}
}

func idOrNone(id domain.EntryID) string {
	if id == 0 {
		return ""
	}
	return id.String()
}

// Warned is what a change that was made has to add.
type Warned struct {
	Warnings []problem `json:"warnings,omitempty" readOnly:"true" doc:"What did not keep the change from being saved"`
}

type problem struct {
	Path    string `json:"path"`
	Message string `json:"message"`
}

func warningsOf(edited shops.Edited) Warned {
	warnings := edited.Warnings
	if edited.Unsent != nil {
		why := "Notify failed"
		if _, unsent := errors.AsType[*access.MailError](edited.Unsent); unsent || domain.CodeOf(edited.Unsent) != domain.Internal {
			why = edited.Unsent.Error()
		}
		warnings.AddError("", errors.New("an invitation or a request to confirm was not sent: "+why))
	}
	return Warned{mapped(warnings, func(p domain.Problem) problem { return problem{p.Path, p.Reason.String()} })}
}

// trouble is a fault with its reason in English. The published schema has this name.
type trouble struct {
	Fault  domain.Fault `json:"fault"`
	Reason string       `json:"reason"`
}

func troubleOf(fault domain.Fault) *trouble {
	if fault == "" {
		return nil
	}
	return &trouble{Fault: fault, Reason: fault.Reason().String()}
}

// mapped converts each item. It never gives nil, so that an empty list is [] in JSON.
func mapped[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
