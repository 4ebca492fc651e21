package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"notify/app"
	"notify/app/deliver"
	"notify/domain"
)

type deliveriesCommand struct {
	Shop        string                  `placeholder:"SHOP" help:"Only this shop's."`
	Status      []domain.DeliveryStatus `placeholder:"STATUS" enum:"queued,in_progress,retrying,held,delivered,dead_letter,skipped,moved" help:"Only these: ${enum}."`
	Destination string                  `placeholder:"ID" help:"Only this destination's."`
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
		out := s.printer(c.jsonFlag)
		for _, shop := range shops {
			for delivery, err := range use.Log.Deliveries(s.ctx, shop, app.DeliveryFilter{Statuses: c.Status, Destination: c.Destination}) {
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
	Shop        string                  `required:"" placeholder:"SHOP" help:"The shop's id."`
	Status      []domain.DeliveryStatus `placeholder:"STATUS" enum:"dead_letter,skipped" help:"All with these: ${enum}. Default: dead_letter."`
	Destination string                  `placeholder:"ID" help:"Only this destination's."`
	IDs         []string                `arg:"" optional:"" name:"id" help:"Deliveries to send again, in place of all with a status."`
	jsonFlag
}

type replayedLine struct {
	Replayed int                  `json:"replayed"`
	Held     map[domain.Hold]int  `json:"held,omitempty"`
	Left     map[domain.Fault]int `json:"left,omitempty"`
}

func (c replayCommand) Run(s *session) error {
	return s.withUseCases(func(use UseCases, _ Archive) error {
		result, err := use.Replayer.Replay(s.ctx, deliver.Replay{Shop: c.Shop, By: operator(), IDs: c.IDs, Statuses: c.Status, Destination: c.Destination})
		if err != nil && result.Queued == 0 {
			return err
		}
		out := s.printer(c.jsonFlag)
		out.result(replayedLine{Replayed: result.Queued, Held: result.Held, Left: result.Left}, "%s queued again.", plural(result.Queued, "delivery", "deliveries"))
		for _, hold := range slices.Sorted(maps.Keys(result.Held)) {
			out.text("%d of them held. %s", result.Held[hold], hold.Explain())
		}
		for _, fault := range slices.Sorted(maps.Keys(result.Left)) {
			out.text("%d left as they are. %s", result.Left[fault], fault.Reason())
		}
		if err == nil && len(c.IDs) > 0 && len(result.Left) > 0 {
			err = errReported
		}
		return out.flush(err)
	})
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
