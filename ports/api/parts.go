package api

import (
	"cmp"
	"net/http"
	"strconv"

	"notify/app/deliver"
	"notify/app/shops"
	"notify/app/sources"

	"notify/domain"
	"notify/ports/shopfile"
)

// resource is the five operations that sources, destinations and rules each have. What is read can be written back.
type resource[Part, Body any] struct {
	name  string
	parts shops.Parts[Part]
	// id points at the body's id.
	id    func(*Body) *string
	read  func(Body) (Part, domain.Problems)
	write func(*domain.Shop, Part, Warned) Body
}

type saved[Body any] struct {
	Status int
	ETag   string `header:"ETag"`
	Body   Body
}

func (r resource[Part, Body]) add(s *service) {
	r.addEditing(s)
	r.addRemoval(s)
}

func (r resource[Part, Body]) addEditing(s *service) {
	group := r.name + "s"
	all, one := "/"+group, "/"+group+"/{id}"
	add(s, group, route{method: http.MethodGet, path: all, id: "list-" + group, summary: "List the " + group},
		func(c call, _ *InShop) (*reply[list[Body]], error) {
			return replyWith(list[Body]{Items: mapped(r.parts.All(c.Shop), func(part Part) Body { return r.write(c.Shop, part, Warned{}) })}, nil)
		})
	add(s, group, route{method: http.MethodPost, path: all, id: "create-" + r.name, summary: "Add a " + r.name, status: http.StatusCreated},
		func(c call, in *struct {
			InShop
			Body Body
		}) (*saved[Body], error) {
			return r.save(c, shops.Absent, in.Body)
		})
	add(s, group, route{method: http.MethodGet, path: one, id: "get-" + r.name, summary: "Read a " + r.name},
		func(c call, in *One) (*tagged[Body], error) {
			part, err := r.parts.Find(c.Shop, in.ID)
			if err != nil {
				return nil, err
			}
			return tag(r.parts.Revision(c.Shop, in.ID), r.write(c.Shop, *part, Warned{})), nil
		})
	add(s, group, route{method: http.MethodPut, path: one, id: "put-" + r.name, summary: "Add or replace a " + r.name},
		func(c call, in *struct {
			One
			IfMatch
			Body Body
		}) (*saved[Body], error) {
			id := r.id(&in.Body)
			if *id = cmp.Or(*id, in.ID); *id != in.ID {
				return nil, domain.Problems{{Path: "id", Reason: domain.Verbatim("it differs from the id in the path; an id cannot be changed")}}
			}
			return r.save(c, in.Revision, in.Body)
		})
}

// addRemoval is for a part that leaves nothing to hand over.
func (r resource[Part, Body]) addRemoval(s *service) {
	group := r.name + "s"
	one := "/" + group + "/{id}"
	add(s, group, route{method: http.MethodDelete, path: one, id: "delete-" + r.name, summary: "Remove a " + r.name},
		func(c call, in *struct {
			One
			IfMatch
		}) (*struct{}, error) {
			return nil, r.parts.Remove(c.ctx, c.editing(in.Revision), in.ID)
		})
}

func (r resource[Part, Body]) save(c call, revision string, body Body) (*saved[Body], error) {
	part, problems := r.read(body)
	if len(problems) > 0 {
		return nil, problems
	}
	edited, err := r.parts.Save(c.ctx, c.editing(revision), part)
	if err != nil {
		return nil, err
	}
	return r.answer(edited, *r.id(&body))
}

func (r resource[Part, Body]) answer(edited shops.Edited, id string) (*saved[Body], error) {
	stored, err := r.parts.Find(&edited.Shop, id)
	if err != nil {
		return nil, err
	}
	out := &saved[Body]{Status: http.StatusOK, ETag: strconv.Quote(r.parts.Revision(&edited.Shop, id)),
		Body: r.write(&edited.Shop, *stored, warningsOf(edited))}
	if len(edited.Changes) > 0 && edited.Changes[0].Action == domain.Added {
		out.Status = http.StatusCreated
	}
	return out, nil
}

type source struct {
	shopfile.Source
	WebhookURL string   `json:"webhook_url,omitempty" readOnly:"true" doc:"Where it sends its webhooks"`
	Trouble    *trouble `json:"trouble,omitempty" readOnly:"true" doc:"What keeps it from working"`
	Warned
}

func (s *service) addSources() {
	resource[domain.Source, source]{
		name: "source", parts: s.use.Editor.SourceParts(),
		id:   func(body *source) *string { return &body.ID },
		read: func(body source) (domain.Source, domain.Problems) { return body.ToDomain(s.types), nil },
		write: func(shop *domain.Shop, part domain.Source, warned Warned) source {
			body := source{Source: shopfile.SourceOf(part, s.types), WebhookURL: sources.WebhookURL(s.use.PublicURL, shop.ID, part.ID), Warned: warned}
			if found := sources.Problem(part); found != nil {
				body.Trouble = &trouble{Fault: found.Fault, Reason: found.Error()}
			}
			return body
		},
	}.add(s)
	s.addSettings("Source", s.types.Sources, "The shop system, such as "+s.types.Sources[0].Type)
}

type destination struct {
	shopfile.Destination
	Paused *trouble                `json:"paused,omitempty" readOnly:"true" doc:"Why its messages are held until it is mended"`
	Barred map[string]domain.Fault `json:"barred,omitempty" readOnly:"true" doc:"The recipients who get no mail: unconfirmed or unsubscribed"`
	Warned
}

type testResult struct {
	Delivered  bool              `json:"delivered"`
	Trouble    *trouble          `json:"trouble,omitempty"`
	Status     int               `json:"status,omitempty" doc:"The destination's HTTP or SMTP status"`
	VendorCode string            `json:"vendor_code,omitempty"`
	Recipients []recipientResult `json:"recipients,omitempty" doc:"Each address of an email destination. The other fields are of the first that failed"`
}

type recipientResult struct {
	Email     string   `json:"email"`
	Delivered bool     `json:"delivered"`
	Trouble   *trouble `json:"trouble,omitempty"`
}

func testResultOf(tested deliver.Tested) testResult {
	outcome := tested.Outcome()
	result := testResult{
		Delivered: outcome.Disposition == domain.Accepted, Trouble: troubleOf(outcome.Fault), Status: outcome.Status, VendorCode: outcome.VendorCode,
	}
	for _, one := range tested {
		if one.Recipient != "" {
			result.Recipients = append(result.Recipients, recipientResult{one.Recipient, one.Disposition == domain.Accepted, troubleOf(one.Fault)})
		}
	}
	return result
}

func (s *service) addDestinations() {
	const group = "destinations"
	resource[domain.Destination, destination]{
		name: "destination", parts: s.use.Editor.DestinationParts(),
		id:   func(body *destination) *string { return &body.ID },
		read: func(body destination) (domain.Destination, domain.Problems) { return body.ToDomain(s.types) },
		write: func(_ *domain.Shop, part domain.Destination, warned Warned) destination {
			return destination{Destination: shopfile.DestinationOf(part, s.types), Paused: troubleOf(part.State.Paused),
				Barred: part.State.Barred, Warned: warned}
		},
	}.addEditing(s)
	s.addMoves(group)
	s.addSettings("Destination", s.types.Destinations, shopfile.Listed(mapped(s.types.Destinations, func(d domain.Description) string { return d.Type }), "or"))
	add(s, group, route{method: http.MethodPost, path: "/destinations/{id}/test", id: "test-destination",
		summary: "Send a test message. One that arrives resumes a paused destination, and one that finds the webhook gone pauses it"},
		func(c call, in *One) (*reply[testResult], error) {
			tested, err := s.use.Tester.Test(c.ctx, c.Shop.ID, in.ID, c.Credential.Actor())
			if err != nil {
				return nil, err
			}
			return replyWith(testResultOf(tested), nil)
		})
	add(s, group, route{method: http.MethodPost, path: "/destinations/{id}/resume", id: "resume-destination",
		summary: "Release a paused destination's messages without a test"},
		func(c call, in *One) (*struct{}, error) {
			_, err := s.use.Resumer.Resume(c.ctx, c.Shop.ID, in.ID, c.Credential.Actor())
			return nil, err
		})
	add(s, group, route{method: http.MethodPost, path: "/destinations/{id}/ask-again", id: "ask-recipient-again",
		summary: "Repeat the request to confirm to a recipient"},
		func(c call, in *struct {
			One
			Body address
		}) (*struct{}, error) {
			return nil, s.use.Consents.AskAgain(c.ctx, c.Shop.ID, in.ID, in.Body.Email, c.Credential.Actor())
		})
}
