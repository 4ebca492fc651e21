package api

import (
	"net/http"
	"time"

	"notify/app/query"
	"notify/app/shops"

	"notify/app/rules"
	"notify/domain"
	"notify/ports/shopfile"
)

type rule struct {
	shopfile.Rule
	Version int `json:"version,omitempty" readOnly:"true"`
	Warned
}

type ruleVersion struct {
	Version int           `json:"version"`
	Action  domain.Action `json:"action" enum:"added,changed,removed"`
	At      time.Time     `json:"at"`
	By      string        `json:"by"`
	Rule    *rule         `json:"rule,omitempty"`
}

type preview struct {
	Entry    string           `json:"entry,omitempty" doc:"The entry of the event that was used; none for a made-up one"`
	Event    domain.EventName `json:"event"`
	Result   domain.Result    `json:"result" enum:"matched,not_matched,unjudged"`
	Why      string           `json:"why,omitempty"`
	Fallback string           `json:"fallback,omitempty" doc:"Why the built-in message stands in for the rule's own"`
	Messages []formatted      `json:"messages" nullable:"false"`
}

type formatted struct {
	Type string `json:"type" doc:"The type of destination"`
	Wire string `json:"wire" doc:"What would be sent"`
	Text string `json:"text" doc:"How it reads"`
}

type backtest struct {
	Since       time.Time          `json:"since" doc:"A week ago, or later in a busy shop"`
	Events      int                `json:"events" doc:"How many it listened to"`
	Conclusive  bool               `json:"conclusive" doc:"False if nothing could be judged; matched and messages then say nothing of the rule"`
	Judged      int                `json:"judged" doc:"How many of the events could be judged"`
	Matched     int                `json:"matched" doc:"How many of those it matched"`
	Unevaluated int                `json:"unjudged"`
	Gaps        []backtestGap      `json:"gaps,omitempty" doc:"The unjudged events by cause"`
	Waiting     int                `json:"waiting"`
	Messages    int                `json:"messages" doc:"How many each destination would have got"`
	Unfollowed  []domain.EventName `json:"unfollowed,omitempty" doc:"Events that were not followed all that time"`
}

type backtestGap struct {
	Cause  string `json:"cause" enum:"detail,wait,variables,condition,orders,list"`
	Events int    `json:"events"`
	Why    string `json:"why"`
}

func backtestGapOf(gap shops.Gap) backtestGap {
	return backtestGap{Cause: string(gap.Cause), Events: gap.Events, Why: gap.Reason().String()}
}

func ruleOf(_ *domain.Shop, part domain.Rule, warned Warned) rule {
	return rule{Rule: shopfile.RuleOf(part), Version: part.State.Version, Warned: warned}
}

func (s *service) addRules() {
	const group = "rules"
	parts := resource[domain.Rule, rule]{name: "rule", parts: s.use.Editor.RuleParts(),
		id: func(body *rule) *string { return &body.ID }, read: rule.ToDomain, write: ruleOf}
	parts.add(s)
	add(s, group, route{method: http.MethodPost, path: "/rules/preview", id: "preview-rule",
		summary: "Format an unsaved rule's message for a recent event. Sends nothing"}, s.previewRule)
	add(s, group, route{method: http.MethodPost, path: "/rules/backtest", id: "backtest-rule",
		summary: "Count how often an unsaved rule would have fired in the last week"}, s.backtestRule)
	add(s, group, route{method: http.MethodGet, path: "/rules/{id}/versions", id: "list-rule-versions", summary: "List a rule's versions, newest first"},
		func(c call, in *struct {
			One
			Paging
		}) (*reply[list[ruleVersion]], error) {
			history, err := s.use.Log.RuleHistory(c.ctx, c.Shop.ID, in.ID, in.page())
			return replyWith(listOf(history, func(past query.PastRule) ruleVersion {
				version := ruleVersion{Version: past.Version, Action: past.Action, At: past.Entry.At, By: past.Entry.By.String()}
				if past.Was != nil {
					version.Rule = new(ruleOf(c.Shop, *past.Was, Warned{}))
				}
				return version
			}), err)
		})
	add(s, group, route{method: http.MethodPost, path: "/rules/{id}/versions/{version}/restore", id: "restore-rule",
		summary: "Save an earlier version as the newest. The rule keeps its name and stays on or off; a warning names removed destinations"},
		func(c call, in *struct {
			One
			IfMatch
			Version int `path:"version"`
		}) (*saved[rule], error) {
			edited, err := s.use.Editor.RestoreRule(c.ctx, c.editing(in.Revision), in.ID, in.Version)
			if err != nil {
				return nil, err
			}
			return parts.answer(edited, in.ID)
		})
	add(s, group, route{method: http.MethodGet, path: "/templates", id: "list-templates", summary: "List the ready rules, in the shop's language"},
		func(c call, _ *InShop) (*reply[list[rules.GalleryRule]], error) {
			return replyWith(list[rules.GalleryRule]{Items: s.use.Rulebook.Gallery(c.Shop.Language)}, nil)
		})
	add(s, group, route{method: http.MethodGet, path: "/variables", id: "list-variables", summary: "List what conditions and messages can use"},
		func(_ call, in *struct {
			InShop
			Events []string `query:"events" required:"true" doc:"Events, with commas between"`
		}) (*reply[list[rules.Variable]], error) {
			events := mapped(in.Events, func(name string) domain.EventName { return domain.EventName(name) })
			return replyWith(list[rules.Variable]{Items: s.use.Rulebook.Variables(events)}, nil)
		})
}

func (s *service) previewRule(c call, in *struct {
	InShop
	Entry int64 `query:"entry" minimum:"0" doc:"An entry of type event.raised. Default: the latest that the rule matches"`
	Body  rule
}) (*reply[preview], error) {
	draft, problems := in.Body.ToDomain()
	if len(problems) > 0 {
		return nil, problems
	}
	tried, err := s.use.Backtester.TryRule(c.ctx, c.Shop, draft, domain.EntryID(in.Entry))
	if err == nil && in.Entry != 0 && tried.Entry != domain.EntryID(in.Entry) {
		err = domain.Errorf(domain.Invalid, "entry %d raised no event that the rule listens to", in.Entry)
	}
	return replyWith(preview{
		Entry: idOrNone(tried.Entry), Event: tried.Event.Name, Result: tried.Evaluation.Result,
		Why: tried.Evaluation.Why.String(), Fallback: tried.Fallback.String(),
		Messages: mapped(tried.Channels, func(p shops.ChannelPreview) formatted { return formatted{Type: p.Type, Wire: p.Wire, Text: p.Text} }),
	}, err)
}

func (s *service) backtestRule(c call, in *struct {
	InShop
	Body rule
}) (*reply[backtest], error) {
	draft, problems := in.Body.ToDomain()
	if len(problems) > 0 {
		return nil, problems
	}
	e, err := s.use.Backtester.EstimateRule(c.ctx, c.Shop, draft)
	return replyWith(backtest{
		Since: s.use.Now().Add(-e.Period).UTC(), Events: e.Events, Matched: e.Matched, Unevaluated: e.Unevaluated,
		Conclusive: e.Conclusive, Judged: e.Judged, Gaps: mapped(e.Gaps, backtestGapOf), Waiting: e.Waiting, Messages: e.Messages, Unfollowed: e.Unfollowed,
	}, err)
}
