package api

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"notify/app/shops"

	"github.com/danielgtaylor/huma/v2"

	"notify/app/sources"
	"notify/domain"
	"notify/ports/shopfile"
)

type shop struct {
	ID        string          `json:"id,omitempty" readOnly:"true"`
	Name      string          `json:"name"`
	Language  domain.Language `json:"language" enum:"cs,sk,en"`
	Timezone  string          `json:"timezone" example:"Europe/Prague"`
	Retention string          `json:"retention,omitempty" doc:"How long personal data is kept, such as 90d. Default: as the operator has set"`
}

type overview struct {
	Days      []day                `json:"days" nullable:"false"`
	Repeats   int                  `json:"repeats"`
	MedianMS  int64                `json:"median_ms,omitempty" doc:"Half of the messages went within this time of their webhook, rounded up to a class"`
	P95MS     int64                `json:"p95_ms,omitempty"`
	Attention []concern            `json:"attention" nullable:"false" doc:"Empty only when the shop is healthy"`
	LastHeard map[string]time.Time `json:"last_heard" doc:"When each source last sent a webhook"`
}

type day struct {
	Date        string `json:"date" format:"date"`
	Events      int    `json:"events"`
	Delivered   int    `json:"delivered"`
	DeadLetters int    `json:"dead_letters"`
}

type imported struct {
	Changes      []domain.Change `json:"changes" nullable:"false"`
	Consequences []string        `json:"consequences,omitempty" doc:"In a dry run: who would lose access, and what would stop or be erased"`
	Warned
}

type file struct {
	ETag        string `header:"ETag"`
	ContentType string `header:"Content-Type"`
	Body        []byte
}

func (s *service) shopOf(stored *domain.Shop) *tagged[shop] {
	own := shops.PreferencesOf(stored)
	body := shop{ID: stored.ID, Name: own.Name, Language: own.Language, Timezone: own.Timezone, Retention: own.Retention}
	return tag(s.use.Editor.PreferencesRevision(stored), body)
}

func (s *service) addShop() {
	const group, yaml = "shop", "application/yaml"
	add(s, group, route{method: http.MethodGet, id: "get-shop", summary: "Read the shop's own settings"},
		func(c call, _ *InShop) (*tagged[shop], error) { return s.shopOf(c.Shop), nil })
	add(s, group, route{method: http.MethodPut, id: "put-shop", summary: "Change the shop's own settings"}, s.putShop)
	add(s, group, route{method: http.MethodGet, path: "/overview", id: "get-overview",
		summary: "Read the last 14 days' counts and what needs attention"}, s.overview)
	add(s, group, route{method: http.MethodPost, path: "/overview/dismiss", id: "dismiss-concern",
		summary: "Dismiss a concern that cannot be mended, until something new adds to it"}, s.dismiss)
	add(s, group, route{method: http.MethodGet, path: "/file", id: "export-shop", summary: "Export the shop file, without secrets"},
		func(c call, _ *InShop) (*file, error) {
			data, err := shopfile.Export(*c.Shop, s.types)
			return &file{ETag: strconv.Quote(shops.FileRevision(c.Shop)), ContentType: yaml, Body: data}, err
		})
	s.api.OpenAPI().Paths[shopPath+"/file"].Get.Responses["200"].Content = map[string]*huma.MediaType{yaml: {Schema: &huma.Schema{Type: huma.TypeString}}}
	add(s, group, route{method: http.MethodPut, path: "/file", id: "import-shop",
		summary: "Make the shop match a file, all or nothing. ${NAME} is not expanded"}, s.importFile)
}

func (s *service) putShop(c call, in *struct {
	InShop
	IfMatch
	Body shop
}) (*tagged[shop], error) {
	wanted := shops.Preferences{Profile: sources.Profile{Name: in.Body.Name, Language: in.Body.Language, Timezone: in.Body.Timezone},
		Retention: in.Body.Retention}
	edited, err := s.use.Editor.SavePreferences(c.ctx, c.editing(in.Revision), wanted)
	return s.shopOf(&edited.Shop), err
}

func (s *service) overview(c call, _ *InShop) (*reply[overview], error) {
	found, err := s.use.Monitor.Overview(c.ctx, c.Shop)
	return replyWith(overview{
		Repeats: found.Repeats, MedianMS: found.Within(50).Milliseconds(), P95MS: found.Within(95).Milliseconds(), LastHeard: found.LastHeard,
		Days: mapped(found.Days, func(d domain.DayCounts) day {
			return day{Date: d.Day.Format(time.DateOnly), Events: d.Events, Delivered: d.Delivered, DeadLetters: d.DeadLetters}
		}),
		Attention: mapped(found.Concerns, func(one domain.Concern) concern { return concernOf(c.Shop, one) }),
	}, err)
}

func (s *service) importFile(c call, in *struct {
	InShop
	IfMatch
	DryRun  bool   `query:"dry_run" doc:"Only list the changes"`
	RawBody []byte `contentType:"application/yaml"`
}) (*reply[imported], error) {
	return s.withFile(in.RawBody, func(file domain.Shop) (edited shops.Edited, consequences []shops.Consequence, err error) {
		if !in.DryRun {
			edited, err = s.use.Editor.Import(c.ctx, c.editing(in.Revision), file)
		} else if edited.Configured, err = s.use.Editor.PlanImport(c.Shop, file); err == nil {
			consequences, err = s.use.Editor.Configurer.Forecaster.Consequences(c.ctx, c.Shop, edited.Shop)
		}
		return edited, consequences, err
	})
}

// withFile reads a shop file for apply, and answers with the changes or with the mistakes by their lines.
func (s *service) withFile(text []byte, apply func(domain.Shop) (shops.Edited, []shops.Consequence, error)) (*reply[imported], error) {
	var edited shops.Edited
	var consequences []shops.Consequence
	parsed, err := shopfile.Parse(text, s.types, nil)
	if err == nil {
		edited, consequences, err = apply(parsed.Shop)
	}
	if problems, ok := errors.AsType[domain.Problems](err); ok {
		err = parsed.Locate(problems)
	}
	if mistakes, ok := errors.AsType[shopfile.Mistakes](err); ok {
		return nil, huma.Error422UnprocessableEntity("nothing was changed, because of these mistakes", mapped(mistakes, func(found shopfile.Mistake) error {
			return &huma.ErrorDetail{Location: bodyLocation(found.Path), Message: fmt.Sprintf("line %d: %s", max(found.Line, 1), found.Reason)}
		})...)
	}
	return replyWith(imported{
		Changes: append([]domain.Change{}, edited.Changes...), Warned: warningsOf(edited),
		Consequences: mapped(consequences, func(found shops.Consequence) string { return found.Reason.String() }),
	}, err)
}
