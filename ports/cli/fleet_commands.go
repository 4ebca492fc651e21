package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"notify/app/fleet"
	"notify/domain"
	"notify/ports/spreadsheet"
)

type fleetCommands struct {
	Shops shopsCommand `cmd:"" help:"List the shops, the worst first; suspend one, or give it a quota."`
	Usage usageCommand `cmd:"" help:"Count a month's events and messages for each shop and channel."`
}

type shopsCommand struct {
	List      shopsListCommand      `cmd:"" default:"withargs" help:"List the shops with their health and this month's traffic. The default, with --json, --search and --status."`
	Suspend   shopsSuspendCommand   `cmd:"" help:"Hold a shop's messages and let its owners only read. Its webhooks are still stored."`
	Reinstate shopsReinstateCommand `cmd:"" help:"End a suspension, and send what it held."`
	Limit     shopsLimitCommand     `cmd:"" help:"Set a shop's monthly quota of messages. Past it they are held."`
}

type shopsListCommand struct {
	Search string         `placeholder:"TEXT" help:"Only those with this in their id, their name or an owner's address."`
	Status []fleet.Status `placeholder:"STATUS" enum:"unreadable,failing,attention,suspended,uninstalled,healthy" help:"Only these: ${enum}."`
	jsonFlag
}

func (c shopsListCommand) Run(s *session) error {
	return s.withUseCases(func(use UseCases, _ Archive) error {
		listing, err := use.Fleet.Lister.List(s.ctx, fleet.Query{Search: c.Search, Statuses: c.Status})
		if err != nil {
			return err
		}
		out := s.printer(c.jsonFlag)
		if listing.Total == 0 {
			out.text("No shops.")
			return out.flush(nil)
		}
		table := out.table("SHOP", "STATUS", "EVENTS", "MESSAGES", "LAST EVENT", "NAME", "CONCERNS")
		for _, shop := range listing.Shops {
			messages, last := strconv.Itoa(shop.Messages), "never"
			if shop.Quota > 0 {
				messages += "/" + strconv.Itoa(shop.Quota)
			}
			if shop.LastEventAt != nil {
				last = stamp(*shop.LastEventAt)
			}
			concerns := strings.Trim(fmt.Sprint(shop.Concerns), "[]")
			table.row(shop, shop.Shop, string(shop.Status), strconv.Itoa(shop.Events), messages, last, shop.Name, cmp.Or(shop.Problem, concerns))
		}
		return table.flush()
	})
}

// table is a printer whose text comes in columns.
type table struct {
	*printer
	text    strings.Builder
	columns *tabwriter.Writer
}

func (p *printer) table(headings ...string) *table {
	t := &table{printer: p}
	t.columns = tabwriter.NewWriter(&t.text, 0, 0, 2, ' ', 0)
	t.cells(headings...)
	return t
}

// row prints the object for a script, or the cells for a person.
func (t *table) row(object any, cells ...string) {
	if t.json {
		t.result(object, "")
	}
	t.cells(cells...)
}

func (t *table) cells(cells ...string) {
	if t.json {
		return
	}
	for i, cell := range cells {
		cells[i] = printable(oneLine(cell))
	}
	fmt.Fprintln(t.columns, strings.Join(cells, "\t"))
}

func (t *table) flush() error {
	err := t.columns.Flush()
	for line := range strings.Lines(t.text.String()) {
		t.printer.text("%s", strings.TrimSuffix(line, "\n"))
	}
	return t.printer.flush(err)
}

type shopArgument struct {
	Shop string `arg:"" help:"The shop's id."`
}

// change says what was done, or else suggests a near id for an unknown one.
func (a shopArgument) change(s *session, do func(fleet.UseCases) error, format string, args ...any) error {
	return s.withUseCases(func(use UseCases, _ Archive) error {
		if _, err := use.Log.LoggedShops(s.ctx, a.Shop); err != nil {
			return err
		}
		if err := do(use.Fleet); err != nil {
			return err
		}
		out := s.printer(jsonFlag{})
		out.text(format, args...)
		return out.flush(nil)
	})
}

type shopsSuspendCommand struct {
	shopArgument
	Reason string `required:"" placeholder:"TEXT" help:"Why. The shop's owners will read it, and the log keeps it for good."`
}

func (c shopsSuspendCommand) Run(s *session) error {
	suspend := func(use fleet.UseCases) error { return use.Suspender.Suspend(s.ctx, c.Shop, c.Reason, operator()) }
	return c.change(s, suspend, "Shop %s is suspended. Its webhooks are stored and its messages held.", c.Shop)
}

type shopsReinstateCommand struct{ shopArgument }

func (c shopsReinstateCommand) Run(s *session) error {
	reinstate := func(use fleet.UseCases) error { return use.Suspender.Reinstate(s.ctx, c.Shop, operator()) }
	return c.change(s, reinstate, "Shop %s is reinstated. Any messages that the suspension held are released.", c.Shop)
}

type shopsLimitCommand struct {
	shopArgument
	Messages int `required:"" placeholder:"N" help:"The most messages in a calendar month, in UTC; 0 for no limit."`
}

func (c shopsLimitCommand) Validate() error {
	if c.Messages < 0 || c.Messages > fleet.MaxQuota {
		return fmt.Errorf("--messages is from 1 to %d, or 0 for no limit", fleet.MaxQuota)
	}
	return nil
}

func (c shopsLimitCommand) Run(s *session) error {
	limit := func(use fleet.UseCases) error { return use.Limiter.SetQuota(s.ctx, c.Shop, c.Messages, operator()) }
	if c.Messages == 0 {
		return c.change(s, limit, "Shop %s has no quota.", c.Shop)
	}
	return c.change(s, limit, "Shop %s may send %s a month.", c.Shop, plural(c.Messages, "message", "messages"))
}

type usageCommand struct {
	Month month `placeholder:"YYYY-MM" help:"A calendar month in UTC. Default: this one."`
	JSON  bool  `xor:"format" help:"Print one JSON object a line."`
	CSV   bool  `xor:"format" help:"Print CSV, with a column for each channel."`
}

func (c usageCommand) Run(s *session) error {
	return s.withUseCases(func(use UseCases, _ Archive) error {
		report, err := use.Fleet.Meter.Report(s.ctx, string(c.Month))
		if err != nil {
			return err
		}
		if c.CSV {
			return spreadsheet.WriteUsage(s.Stdout, report)
		}
		table := s.printer(jsonFlag{JSON: c.JSON}).table("SHOP", "EVENTS", "MESSAGES", "BY CHANNEL", "NAME")
		for _, shop := range report.Shops {
			var channels []string
			for _, channel := range slices.Sorted(maps.Keys(shop.Channels)) {
				channels = append(channels, fmt.Sprint(channel, " ", shop.Channels[channel]))
			}
			table.row(shop, shop.Shop, strconv.Itoa(shop.Events), strconv.Itoa(shop.Messages), strings.Join(channels, ", "), shop.Name)
		}
		table.cells("all in "+report.Month.String(), strconv.Itoa(report.Events), strconv.Itoa(report.Messages), "")
		return table.flush()
	})
}

// month is a flag such as 2027-01.
type month string

func (m *month) UnmarshalText(text []byte) error {
	*m = month(text)
	_, err := domain.ParseMonth(string(text))
	return err
}
