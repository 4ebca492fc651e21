package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"notify/app/rules"
	"notify/app/shops"
	"notify/domain"
	"notify/templates/words"
)

type templatesCommand struct {
	Language domain.Language `enum:"cs,sk,en" default:"en" help:"cs, sk or en."`
	jsonFlag
}

func (c templatesCommand) Run(s *session) error {
	offline, err := s.program.Offline(s.settings)
	if err != nil {
		return err
	}
	out := s.printer(c.jsonFlag)
	gallery := offline.Rulebook.Gallery(c.Language)
	width := 0
	for _, rule := range gallery {
		width = max(width, len(rule.ID))
	}
	for i, group := range rules.GalleryGroups() {
		if i > 0 {
			out.text("")
		}
		out.text("%s", words.In(c.Language).Text("gallery.group."+group))
		for _, rule := range gallery {
			if rule.Group != group {
				continue
			}
			out.result(rule, "  %-*s  %s. %s", width, rule.ID, rule.Name, rule.Description)
			for _, param := range rule.Params {
				unset := "by default " + cmp.Or(param.Default, "empty")
				if param.Required {
					unset = "required"
				}
				out.text("  %-*s    params.%s: %s. A %s, %s", width, "", param.Name, param.Label, param.Type, unset)
			}
		}
	}
	return out.flush(nil)
}

type previewCommand struct {
	File     string           `arg:"" optional:"" help:"The shop file."`
	Rule     string           `placeholder:"ID" help:"The rule to show. Default: all of the file's."`
	Event    domain.EntryID   `placeholder:"ENTRY" help:"A logged event, or its webhook. Default: a sample."`
	Template string           `placeholder:"ID" help:"Show a ready rule, in place of a file."`
	Language *domain.Language `enum:"cs,sk,en" placeholder:"LANGUAGE" help:"cs, sk or en. Default: the file's, or en."`
	Wire     bool             `help:"Show what is sent, not how it reads."`
	jsonFlag
}

type previewLine struct {
	Rule     string           `json:"rule"`
	Event    domain.EventName `json:"event"`
	Result   domain.Result    `json:"result"`
	Why      string           `json:"why,omitempty"`
	Fallback string           `json:"fallback,omitempty"`
	Channel  string           `json:"channel"`
	Text     string           `json:"text"`
	Wire     string           `json:"wire"`
}

func (c previewCommand) Run(s *session) error {
	offline, err := s.program.Offline(s.settings)
	if err != nil {
		return err
	}
	shop, err := c.shop(s, offline)
	if err != nil {
		return err
	}
	if c.Language != nil {
		shop.Language = *c.Language
	}
	events := []*domain.Event{nil}
	if c.Event != 0 {
		err := s.withUseCases(func(use UseCases, _ Archive) error {
			logged, err := use.Log.LoggedEvents(s.ctx, shop.ID, c.Event)
			events = events[:0]
			for i := 0; i < len(logged) && err == nil; i++ {
				logged[i], err = use.Listings.Shown(s.ctx, shop.ID, logged[i])
				events = append(events, &logged[i])
			}
			return err
		})
		if err != nil {
			return err
		}
	}

	out, shown := s.printer(c.jsonFlag), 0
	for _, rule := range shop.Rules {
		for _, event := range events {
			preview, err := offline.Previewer.PreviewRule(shop, rule, event)
			if event != nil && domain.CodeOf(err) == domain.Invalid {
				continue // the rule does not listen to it
			}
			if err != nil {
				return out.flush(err)
			}
			c.print(out, rule.ID, preview)
			shown++
		}
	}
	if shown == 0 && c.Event != 0 {
		return fmt.Errorf("the entry is about %s, and no rule to be shown listens to that", events[0].Name)
	}
	return out.flush(nil)
}

// shop returns the shop with just the rules to show.
func (c previewCommand) shop(s *session, offline Offline) (domain.Shop, error) {
	if (c.File == "") == (c.Template == "") || c.File == "" && c.Event != 0 {
		return domain.Shop{}, usagef("name a shop file, or a ready rule with --template; --event needs the file")
	}
	if c.File == "" {
		rule := domain.Rule{ID: c.Template, Template: c.Template}
		for _, ready := range offline.Rulebook.Gallery(*cmp.Or(c.Language, new(domain.English))) {
			if ready.ID == c.Template {
				rule = ready.Example()
			}
		}
		return domain.Shop{ID: "shop", Timezone: "Europe/Prague", Rules: []domain.Rule{rule}}.WithDefaults(), nil
	}
	argument := fileArgument{File: c.File}
	file, err := argument.read(s, false)
	if err != nil {
		return domain.Shop{}, err
	}
	shop := file.Shop.WithDefaults()
	if err := argument.report(s, file, offline.Validator.CheckRules(shop).Err()); err != nil {
		return shop, err
	}
	if len(shop.Rules) == 0 {
		return shop, fmt.Errorf("%s has no rules", c.File)
	}
	var ids []string
	for _, rule := range shop.Rules {
		ids = append(ids, rule.ID)
	}
	shop.Rules = slices.DeleteFunc(shop.Rules, func(rule domain.Rule) bool { return c.Rule != "" && rule.ID != c.Rule })
	if len(shop.Rules) == 0 {
		return shop, fmt.Errorf("%s has no rule %s%s", c.File, c.Rule, domain.Choices(c.Rule, ids).String())
	}
	return shop, nil
}

func (c previewCommand) print(out *printer, rule string, preview shops.RulePreview) {
	verdict := strings.ReplaceAll(string(preview.Evaluation.Result), "_", " ")
	if !preview.Evaluation.Why.IsZero() {
		verdict += " (" + preview.Evaluation.Why.String() + ")"
	}
	about := strings.TrimSpace(string(preview.Event.Name) + " " + preview.Event.Subject())
	out.text("== Rule %s on %s: %s", rule, oneLine(about), verdict)
	if !preview.Evaluation.Result.Sends() {
		out.text("Nothing would be sent for this event. If it matched, the message would be:")
	}
	if !preview.Fallback.IsZero() {
		out.text("The built-in message stands in: %s", preview.Fallback)
	}
	for _, channel := range preview.Channels {
		shown := channel.Text
		if c.Wire {
			shown = channel.Wire
		}
		out.result(previewLine{
			Rule: rule, Event: preview.Event.Name, Result: preview.Evaluation.Result, Why: preview.Evaluation.Why.String(),
			Fallback: preview.Fallback.String(), Channel: channel.Type, Text: channel.Text, Wire: channel.Wire,
		}, "\n%s:\n%s", channel.Type, indented(shown))
	}
	out.text("")
}

type backtestCommand struct {
	fileArgument
	Since duration `default:"7d" help:"How far back to go."`
	jsonFlag
}

func (c backtestCommand) Run(s *session) error {
	const steps = 100
	file, err := c.read(s, false)
	if err != nil {
		return err
	}
	return s.withUseCases(func(use UseCases, _ Archive) error {
		bar := s.progress(steps, "Backtesting")
		results, err := use.Backtester.Backtest(s.ctx, file.Shop, time.Duration(c.Since), func(share float64) { _ = bar.Set(int(share * steps)) })
		_ = bar.Finish()
		if err != nil {
			return c.report(s, file, err)
		}
		out := s.printer(c.jsonFlag)
		for _, result := range results {
			printBacktest(out, result)
		}
		return out.flush(nil)
	})
}

func printBacktest(out *printer, result shops.RuleBacktest) {
	if result.Change == domain.Removed {
		out.result(result, "%s (removed): as it is in force, it matches %s", result.Rule, plural(result.InForce, "event", "events"))
		return
	}
	change := cmp.Or(result.Change, "as in force")
	switch {
	case result.Conclusive:
		out.result(result, "%s (%s): matched %d of %s, and would have sent %s to each destination",
			result.Rule, change, result.Matched, plural(result.Judged, "event", "events"), plural(result.Messages, "message", "messages"))
	case result.Events == 0:
		out.result(result, "%s (%s): cannot tell; it listens to no event of that time", result.Rule, change)
	default:
		out.result(result, "%s (%s): cannot tell; no event could be judged", result.Rule, change)
	}
	if result.Change == domain.Changed && result.Conclusive {
		out.text("  the rule in force matches %d; the draft adds %d and drops %d", result.InForce, result.Added, result.Dropped)
	}
	for _, gap := range result.Gaps {
		out.text("  could not judge %s: %s", plural(gap.Events, "event", "events"), gap.Reason())
	}
	if result.Waiting > 0 {
		out.text("  would still be waiting on %s", plural(result.Waiting, "event", "events"))
	}
	for _, event := range result.Unfollowed {
		out.text("  %s was not followed all that time, so there may have been more", event)
	}
	for _, sample := range result.Samples {
		out.text("  %s  %s", stamp(sample.At), oneLine(sample.Title))
	}
}
