package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"notify/app"
	"notify/app/deliver"
	"notify/app/fleet"
	"notify/domain"
)

type deliveriesCommand struct {
	Shop        string                  `placeholder:"SHOP" help:"Only this shop's."`
	Status      []domain.DeliveryStatus `placeholder:"STATUS" enum:"queued,in_progress,retrying,held,delivered,dead_letter,skipped,moved" help:"Only these: ${enum}."`
	Destination string                  `placeholder:"ID" help:"Only this destination's."`
	Since       duration                `placeholder:"2h" help:"Only those that were queued in this time."`
	jsonFlag
}

type deliveryLine struct {
	ID          string                `json:"id"`
	Shop        string                `json:"shop"`
	Rule        string                `json:"rule"`
	RuleVersion int                   `json:"rule_version,omitempty"`
	MergedRules []domain.RuleVersion  `json:"merged_rules,omitempty"`
	Notice      domain.NoticeKind     `json:"notice,omitempty"`
	Destination string                `json:"destination"`
	Status      domain.DeliveryStatus `json:"status"`
	Attempts    int                   `json:"attempts"`
	Event       domain.EventName      `json:"event,omitempty"`
	Subject     string                `json:"subject,omitempty"`
	Fault       domain.Fault          `json:"fault,omitempty"`
	Reason      string                `json:"reason,omitempty"`
	Trace       string                `json:"trace"`
	CreatedAt   time.Time             `json:"created_at"`
	NextAt      time.Time             `json:"next_at,omitzero"`
}

func (c deliveriesCommand) Run(s *session) error {
	return s.withUseCases(func(use UseCases, _ Archive) error {
		shops, err := use.Log.LoggedShops(s.ctx, c.Shop)
		if err != nil {
			return err
		}
		out, filter := s.printer(c.jsonFlag), app.DeliveryFilter{Statuses: c.Status, Destination: c.Destination}
		if c.Since > 0 {
			filter.Since = use.Now().Add(-time.Duration(c.Since))
		}
		for _, shop := range shops {
			for delivery, err := range use.Log.Deliveries(s.ctx, shop, filter) {
				if err = cmp.Or(err, out.err); err != nil {
					return out.flush(err)
				}
				printDelivery(out, delivery)
			}
		}
		return out.flush(nil)
	})
}

func printDelivery(out *printer, d domain.Delivery) {
	line := deliveryLine{
		ID: d.ID, Shop: d.Shop, Rule: d.Rule().Rule, RuleVersion: d.Rule().Version, Notice: d.Notice, Destination: d.Destination,
		Status: d.Status, Attempts: d.Attempts, Event: d.Event, Subject: d.Subject, Fault: d.Fault, Reason: d.Explain(),
		Trace: d.Trace.String(), CreatedAt: d.CreatedAt, NextAt: d.NextAt,
	}
	if len(d.Rules) > 1 {
		line.MergedRules = d.Rules[1:]
	}
	what := fmt.Sprintf("%s %s by rule %s", d.Event, d.Subject, line.Rule)
	if d.Notice != "" {
		what = "notice " + string(d.Notice)
	}
	out.result(line, "%s  %s  %s  %-11s %s to %s, %s. %s",
		d.ID, stamp(d.CreatedAt), d.Shop, d.Status, oneLine(what), d.Destination, plural(d.Attempts, "attempt", "attempts"), line.Reason)
}

type replayCommand struct {
	Shop        string                  `required:"" xor:"shops" placeholder:"SHOP" help:"The shop's id."`
	All         bool                    `required:"" xor:"shops" help:"In every shop. One that fails does not stop the rest."`
	Status      []domain.DeliveryStatus `placeholder:"STATUS" enum:"dead_letter,skipped" help:"All with these: ${enum}. Default: dead_letter."`
	Destination string                  `placeholder:"ID" help:"Only this destination's."`
	IDs         []string                `arg:"" optional:"" name:"id" help:"Deliveries to send again, in place of all with a status."`
	jsonFlag
}

type replayedLine struct {
	// Shop and Error are set only with --all.
	Shop     string               `json:"shop,omitempty"`
	Error    string               `json:"error,omitempty"`
	Replayed int                  `json:"replayed"`
	Already  int                  `json:"already,omitempty"`
	Held     map[domain.Hold]int  `json:"held,omitempty"`
	Left     map[domain.Fault]int `json:"left,omitempty"`
}

func (c replayCommand) Validate() error {
	if c.All && len(c.IDs) > 0 {
		return errors.New("a delivery's id needs --shop, not --all")
	}
	return nil
}

func (c replayCommand) Run(s *session) error {
	return s.withUseCases(func(use UseCases, _ Archive) error {
		out, request := s.printer(c.jsonFlag), deliver.Replay{Shop: c.Shop, By: operator(), IDs: c.IDs, Statuses: c.Status, Destination: c.Destination}
		if c.All {
			return out.flush(replayAll(s, use, out, request))
		}
		result, err := use.Replayer.Replay(s.ctx, request)
		if err != nil && result.Queued+result.Already == 0 {
			return err
		}
		printReplayed(out, fleet.ShopReplay{Replayed: result})
		if err == nil && len(c.IDs) > 0 && len(result.Left) > 0 {
			err = errReported
		}
		return out.flush(err)
	})
}

func replayAll(s *session, use UseCases, out *printer, request deliver.Replay) error {
	results, err := use.Fleet.Replayer.ReplayAll(s.ctx, request)
	if err != nil {
		return err
	}
	queued := 0
	for result := range results {
		printReplayed(out, result)
		queued += result.Queued
		if result.Err != nil {
			fmt.Fprintf(s.Stderr, "notify: %s: %s\n", result.Shop, printable(result.Err.Error()))
			err = errReported
		}
	}
	out.text("%s queued again in all.", plural(queued, "delivery", "deliveries"))
	return cmp.Or(s.ctx.Err(), err)
}

func printReplayed(out *printer, result fleet.ShopReplay) {
	line, prefix := replayedLine{Shop: result.Shop, Replayed: result.Queued, Already: result.Already, Held: result.Held, Left: result.Left}, ""
	if result.Shop != "" {
		prefix = result.Shop + ": "
	}
	if result.Err != nil {
		line.Error = result.Err.Error()
	}
	out.result(line, "%s%s queued again.", prefix, plural(result.Queued, "delivery", "deliveries"))
	if result.Already > 0 {
		out.text("%s%d not sent again: the recipient has left, and the present ones have them already.", prefix, result.Already)
	}
	for _, hold := range slices.Sorted(maps.Keys(result.Held)) {
		out.text("%s%d of them held. %s", prefix, result.Held[hold], hold.Explain())
	}
	for _, fault := range slices.Sorted(maps.Keys(result.Left)) {
		out.text("%s%d left as they are. %s", prefix, result.Left[fault], fault.Reason())
	}
}

type resumeCommand struct {
	Shop        string `required:"" placeholder:"SHOP" help:"The shop's id."`
	Destination string `arg:"" optional:"" help:"The destination's id. Default: every paused one."`
}

func (c resumeCommand) Run(s *session) error {
	return s.withUseCases(func(use UseCases, _ Archive) error {
		resumed, err := use.Resumer.Resume(s.ctx, c.Shop, c.Destination, operator())
		out := s.printer(jsonFlag{})
		for _, id := range resumed {
			out.text("Destination %s is resumed, and its held messages are released.", id)
		}
		if err == nil && len(resumed) == 0 {
			out.text("Nothing was paused.")
		}
		return out.flush(err)
	})
}
