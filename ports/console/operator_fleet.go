package console

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"notify/app/fleet"
	"notify/domain"
	"notify/ports/spreadsheet"
)

const fleetPageSize = 50

type fleetPage struct {
	Rows []fleetRow
	// Filters lead to the shops of each status that there is.
	Filters []fleetFilter
	pager
}

type fleetFilter struct {
	link
	Count   int
	Current bool
}

type fleetRow struct {
	fleet.Summary
	Chip            chip
	Trouble, Latest string
}

// pager leads through a long list. An address is empty at that end.
type pager struct {
	First, Last, Total int
	Previous, Next     string
}

var statusTones = map[fleet.Status]string{fleet.Unreadable: "bad", fleet.Failing: "bad", fleet.Attention: "warn", fleet.Healthy: "good"}

func fleetRowOf(shop fleet.Summary) fleetRow {
	kinds := mapped(shop.Concerns, func(kind domain.ConcernKind) string { return strings.ReplaceAll(string(kind), "_", " ") })
	row := fleetRow{
		Summary: shop, Chip: chip{cmp.Or(statusTones[shop.Status], "idle"), string(shop.Status)},
		Trouble: cmp.Or(shop.Problem, shop.Reason, strings.Join(kinds, ", ")), Latest: "never",
	}
	if shop.LastEventAt != nil {
		row.Latest = inUTC(*shop.LastEventAt)
	}
	return row
}

func inUTC(at time.Time) string { return at.UTC().Format("2006-01-02 15:04") }

func (r *request) skipped() int {
	skip, _ := strconv.Atoi(r.form.Get("skip")) // what is no number is the first page
	return max(skip, 0)
}

// withQuery is this page with one value of its query replaced, from the top of its list.
func (r *request) withQuery(name, value string) string {
	query := r.raw.URL.Query()
	query.Del("skip")
	query.Del(name)
	if value != "" {
		query.Set(name, value)
	}
	return "?" + query.Encode()
}

func (r *request) pager(shown, total int) pager {
	skip := min(r.skipped(), total)
	p := pager{First: skip + 1, Last: skip + shown, Total: total}
	if skip > 0 {
		p.Previous = r.withQuery("skip", strconv.Itoa(max(skip-fleetPageSize, 0)))
	}
	if p.Last < total {
		p.Next = r.withQuery("skip", strconv.Itoa(p.Last))
	}
	return p
}

func showFleet(r *request) error {
	query, wanted := fleet.Query{Search: r.form.text("q"), Skip: r.skipped(), Limit: fleetPageSize}, fleet.Status(r.form.Get("status"))
	if slices.Contains(fleet.Statuses(), wanted) {
		query.Statuses = []fleet.Status{wanted}
	}
	listing, err := r.use.Fleet.Lister.List(r.ctx, query)
	if err != nil {
		return err
	}
	filters := []fleetFilter{{link: link{"All", r.withQuery("status", "")}, Current: query.Statuses == nil}}
	for _, status := range fleet.Statuses() {
		if count := listing.Counts[status]; count > 0 || status == wanted {
			label := strings.ToUpper(string(status[:1])) + string(status[1:])
			filters = append(filters, fleetFilter{link{label, r.withQuery("status", string(status))}, count, status == wanted})
			filters[0].Count += count
		}
	}
	return r.show("operator_shops", "shops", "Shops", fleetPage{
		Rows: mapped(listing.Shops, fleetRowOf), Filters: filters, pager: r.pager(len(listing.Shops), listing.Total),
	})
}

type fleetShopPage struct {
	fleetRow
	Owners    []string
	Attention []fleetConcern
}

type fleetConcern struct{ Title, Text, Since string }

func showFleetShop(r *request) error {
	detail, err := r.use.Fleet.Lister.Describe(r.ctx, r.id())
	if err != nil {
		return err
	}
	if !r.form.Has("messages") && detail.Quota > 0 {
		r.form.Set("messages", strconv.Itoa(detail.Quota))
	}
	shown := fleetShopPage{fleetRow: fleetRowOf(detail.Summary), Owners: detail.Owners}
	for _, concern := range detail.Attention {
		row := fleetConcern{Title: r.reason(concern.Title()), Text: r.reason(concern.Advice())}
		if concern.Kind.Part() == domain.PartShop && concern.Count > 0 {
			row.Text = joined(" ", row.Text, "Messages held: "+strconv.Itoa(concern.Count)+".")
		}
		if !concern.Since.IsZero() {
			row.Since = inUTC(concern.Since)
		}
		shown.Attention = append(shown.Attention, row)
	}
	return r.show("operator_shop", "shops", cmp.Or(detail.Name, detail.Shop), shown)
}

// changedShop leads back to the shop's page, or shows there what was wrong with a field.
func (r *request) changedShop(field string, err error) error {
	if domain.CodeOf(err) == domain.Invalid {
		r.form.wrong(field, sentence(err.Error()))
		return showFleetShop(r)
	}
	if err != nil {
		return err
	}
	return r.redirect(r.OperatorBase() + "/shops/" + url.PathEscape(r.id()) + "?done=saved")
}

func suspendShop(r *request) error {
	return r.changedShop("reason", r.use.Fleet.Suspender.Suspend(r.ctx, r.id(), r.form.text("reason"), r.Operator.Actor()))
}

func reinstateShop(r *request) error {
	return r.changedShop("", r.use.Fleet.Suspender.Reinstate(r.ctx, r.id(), r.Operator.Actor()))
}

func setQuota(r *request) error {
	messages, err := strconv.Atoi(cmp.Or(r.form.text("messages"), "0"))
	if err != nil {
		return r.changedShop("messages", domain.Errorf(domain.Invalid, "write a whole number, or nothing for no limit"))
	}
	return r.changedShop("messages", r.use.Fleet.Limiter.SetQuota(r.ctx, r.id(), messages, r.Operator.Actor()))
}

type usagePage struct {
	fleet.UsageReport
	// Later is empty for the present month.
	Earlier, Later string
	pager
}

func showUsage(r *request) error {
	report, err := r.use.Fleet.Meter.Report(r.ctx, r.form.Get("month"))
	if err != nil {
		return err
	}
	total := len(report.Shops)
	skip := min(r.skipped(), total)
	report.Shops = report.Shops[skip:min(skip+fleetPageSize, total)]
	shown := usagePage{UsageReport: report, Earlier: report.Month.Add(-1).String(), pager: r.pager(len(report.Shops), total)}
	if later := report.Month.Add(1); !later.Start().After(r.Now) {
		shown.Later = later.String()
	}
	return r.show("operator_usage", "usage", "Usage in "+report.Month.Start().Format("January 2006"), shown)
}

func exportUsage(r *request) error {
	report, err := r.use.Fleet.Meter.Report(r.ctx, r.form.Get("month"))
	if err != nil {
		return err
	}
	r.attach("usage-"+report.Month.String()+".csv", domain.CSVContentType)
	// Either fails only if the browser has gone.
	_, _ = r.w.Write([]byte(domain.ByteOrderMark))
	_ = spreadsheet.WriteUsage(r.w, report)
	return nil
}
