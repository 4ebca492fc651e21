package api

import (
	"bytes"
	"context"
	"net/http"
	"strconv"

	"github.com/danielgtaylor/huma/v2"

	"notify/app/fleet"
	"notify/app/shops"
	"notify/domain"
	"notify/ports/spreadsheet"
)

const (
	shopsPath    = prefix + "/shops"
	operatorPath = prefix + "/operator"
	// operatorShopPath is apart from shopPath, under which only the shop's own tokens count.
	operatorShopPath = operatorPath + "/shops/{shop}"
)

// operatorCall is one request of a program that has shown an operator's token.
type operatorCall struct {
	ctx context.Context
	by  domain.Actor
}

// operatorKey takes the operator from the check of their token to the operation.
type operatorKey struct{}

// addForOperator takes a route with a whole path.
func addForOperator[In, Out any](s *service, r route, handle func(operatorCall, *In) (*Out, error)) {
	register(s, "operator", r, []map[string][]string{{"operator": {}}}, func(ctx context.Context, in *In) (*Out, error) {
		by, _ := ctx.Value(operatorKey{}).(domain.Actor)
		return handle(operatorCall{ctx: ctx, by: by}, in)
	})
}

type shopList struct {
	Items      []fleet.Summary `json:"items" nullable:"false"`
	NextCursor string          `json:"next_cursor,omitempty" doc:"Set while there are more. A shop whose health changes between two pages may be missed or repeated"`
	Total      int             `json:"total" doc:"Of all pages"`
}

type newShop struct {
	ID       string          `json:"shop" example:"kavarna" doc:"Its id"`
	Name     string          `json:"name,omitempty"`
	Language domain.Language `json:"language,omitempty" enum:"cs,sk,en"`
	Timezone string          `json:"timezone,omitempty" example:"Europe/Prague"`
	Owners   []string        `json:"owners,omitempty" doc:"The addresses that may sign in. They are not mailed"`
}

type usage struct {
	Month    string            `json:"month" example:"2027-01"`
	Items    []fleet.ShopUsage `json:"items" nullable:"false"`
	Events   int               `json:"events"`
	Messages int               `json:"messages"`
}

// InMonth selects the month of a usage report.
type InMonth struct {
	Month string `query:"month" example:"2027-01" doc:"A calendar month in UTC. Default: this one"`
}

type download struct {
	ContentType string `header:"Content-Type"`
	Body        []byte
}

type signInLink struct {
	URL string `json:"url" doc:"Signs in to the shop's console, once, within an hour"`
}

func (s *service) addOperator() {
	addForOperator(s, route{method: http.MethodGet, path: shopsPath, id: "list-shops", summary: "List the shops, the worst first"}, s.listShops)
	addForOperator(s, route{method: http.MethodPost, path: shopsPath, id: "create-shop", summary: "Create a shop", status: http.StatusCreated},
		func(c operatorCall, in *struct{ Body newShop }) (*reply[fleet.Summary], error) {
			wanted := domain.Shop{ID: in.Body.ID, Name: in.Body.Name, Language: in.Body.Language, Timezone: in.Body.Timezone, Owners: in.Body.Owners}
			return s.summary(c, wanted.ID, s.use.Fleet.Creator.Create(c.ctx, wanted, c.by))
		})
	addForOperator(s, route{method: http.MethodGet, path: operatorShopPath, id: "get-shop-summary", summary: "Read one shop's line of the list"},
		func(c operatorCall, in *InShop) (*reply[fleet.Summary], error) { return s.summary(c, in.Shop, nil) })
	addForOperator(s, route{method: http.MethodPut, path: operatorShopPath + "/file", id: "apply-shop",
		summary: "Create a shop or make it match a file, as `notify apply` does. ${NAME} is not expanded"}, s.applyFile)
	addForOperator(s, route{method: http.MethodPost, path: operatorShopPath + "/sign-in-link", id: "create-sign-in-link",
		summary: "Get a one-time link to a shop's console", status: http.StatusCreated},
		func(c operatorCall, in *InShop) (*reply[signInLink], error) {
			link, err := s.use.Links.IssueLink(c.ctx, in.Shop, c.by)
			return replyWith(signInLink{link}, err)
		})
	s.addLimits()
	s.addUsage()
}

func (s *service) addLimits() {
	type suspension struct {
		Reason string `json:"reason" doc:"The shop's owners will read it, and the log keeps it for good"`
	}
	type quota struct {
		Messages int `json:"messages" minimum:"0" doc:"The most in a calendar month, in UTC; 0 for no limit"`
	}
	addForOperator(s, route{method: http.MethodPost, path: operatorShopPath + "/suspend", id: "suspend-shop",
		summary: "Hold a shop's messages and let its owners only read"},
		func(c operatorCall, in *struct {
			InShop
			Body suspension
		}) (*reply[fleet.Summary], error) {
			return s.summary(c, in.Shop, s.use.Fleet.Suspender.Suspend(c.ctx, in.Shop, in.Body.Reason, c.by))
		})
	addForOperator(s, route{method: http.MethodPost, path: operatorShopPath + "/reinstate", id: "reinstate-shop",
		summary: "End a suspension, and send what it held"},
		func(c operatorCall, in *InShop) (*reply[fleet.Summary], error) {
			return s.summary(c, in.Shop, s.use.Fleet.Suspender.Reinstate(c.ctx, in.Shop, c.by))
		})
	addForOperator(s, route{method: http.MethodPut, path: operatorShopPath + "/quota", id: "set-quota", summary: "Set a shop's monthly quota of messages"},
		func(c operatorCall, in *struct {
			InShop
			Body quota
		}) (*reply[fleet.Summary], error) {
			return s.summary(c, in.Shop, s.use.Fleet.Limiter.SetQuota(c.ctx, in.Shop, in.Body.Messages, c.by))
		})
}

func (s *service) addUsage() {
	addForOperator(s, route{method: http.MethodGet, path: operatorPath + "/usage", id: "get-usage",
		summary: "Count a month's events and messages for each shop and channel"},
		func(c operatorCall, in *InMonth) (*reply[usage], error) {
			report, err := s.use.Fleet.Meter.Report(c.ctx, in.Month)
			return replyWith(usage{Month: report.Month.String(), Items: append([]fleet.ShopUsage{}, report.Shops...), Events: report.Events, Messages: report.Messages}, err)
		})
	const csvPath = operatorPath + "/usage.csv"
	addForOperator(s, route{method: http.MethodGet, path: csvPath, id: "export-usage", summary: "The same as CSV, with a column for each channel"},
		func(c operatorCall, in *InMonth) (*download, error) {
			var out bytes.Buffer
			report, err := s.use.Fleet.Meter.Report(c.ctx, in.Month)
			if err == nil {
				err = spreadsheet.WriteUsage(&out, report)
			}
			return &download{ContentType: domain.CSVContentType, Body: out.Bytes()}, err
		})
	s.api.OpenAPI().Paths[csvPath].Get.Responses["200"].Content = map[string]*huma.MediaType{"text/csv": {Schema: &huma.Schema{Type: huma.TypeString}}}
}

// summary answers with how a shop stands, unless what was done to it has failed.
func (s *service) summary(c operatorCall, shopID string, failed error) (*reply[fleet.Summary], error) {
	if failed != nil {
		return nil, failed
	}
	detail, err := s.use.Fleet.Lister.Describe(c.ctx, shopID)
	return replyWith(detail.Summary, err)
}

func (s *service) listShops(c operatorCall, in *struct {
	Paging
	Search   string   `query:"q" maxLength:"200" doc:"A part of the id, the name or an owner's address"`
	Statuses []string `query:"status" enum:"unreadable,failing,attention,suspended,uninstalled,healthy" uniqueItems:"true"`
}) (*reply[shopList], error) {
	listing, err := s.use.Fleet.Lister.List(c.ctx, fleet.Query{
		Search: in.Search, Statuses: mapped(in.Statuses, func(name string) fleet.Status { return fleet.Status(name) }), Skip: int(in.Cursor), Limit: in.Limit,
	})
	page := shopList{Items: append([]fleet.Summary{}, listing.Shops...), Total: listing.Total}
	if listing.Next > 0 {
		page.NextCursor = strconv.Itoa(listing.Next)
	}
	return replyWith(page, err)
}

func (s *service) applyFile(c operatorCall, in *struct {
	InShop
	DryRun    bool   `query:"dry_run" doc:"Only list the changes"`
	Overwrite bool   `query:"overwrite" doc:"Also undo edits that were made in the console or the shop's API"`
	RawBody   []byte `contentType:"application/yaml"`
}) (*reply[imported], error) {
	return s.withFile(in.RawBody, func(file domain.Shop) (edited shops.Edited, consequences []shops.Consequence, err error) {
		configurer := s.use.Editor.Configurer
		switch {
		case file.ID != in.Shop:
			var problems domain.Problems
			problems.AddError("shop", domain.Errorf(domain.Invalid, "the file is for another shop than the address names"))
			err = problems
		case in.DryRun:
			edited.Configured, consequences, err = configurer.PlanApply(c.ctx, file, in.Overwrite)
		default:
			edited.Configured, err = configurer.Apply(c.ctx, file, c.by, in.Overwrite)
		}
		return edited, consequences, err
	})
}
