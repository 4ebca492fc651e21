package console

import (
	"cmp"
	"errors"
	"html/template"
	"slices"
	"strconv"
	"strings"
	"time"

	"notify/app/shops"

	"notify/app"
	"notify/app/deliver"
	"notify/app/rules"
	"notify/domain"
)

type editorPage struct {
	// Actions is nil for a new rule.
	Actions *partActions
	Ready   rules.GalleryRule
	Params  []control
	// Events is empty where the template's are used.
	Events            []optionGroup
	Heard             string
	Daily, Silence    bool
	CanWait, CanGroup bool
	Clauses           []clauseRow
	Variables         []optionGroup
	Fields            []domain.Field
	Mentions          []mentionRow
	Colors, To        []option
	Preview           *previewPane
	// Estimate is empty if it was not asked for.
	Estimate, EstimateNote string
	Warnings               []string
}

type optionGroup struct {
	Label   string
	Options []option
}

type clauseRow struct {
	Fields    []optionGroup
	Operators []option
	Value     string
	// Blank is the last row, in which the next is added.
	Blank, Valueless bool
	Slot             control
}

type mentionRow struct {
	Kinds []option
	ID    string
}

type previewPane struct {
	Events   []option
	Verdict  chip
	Why      string
	Fallback string
	Cards    []previewCard
}

type previewCard struct {
	Type, Name string
	HTML       template.HTML
	Shown      bool
}

func showNewRule(v *request) error {
	rule := domain.Rule{Template: v.form.Get("template")}
	if _, known := v.gallery(rule.Template); !known {
		rule = domain.Rule{Events: []domain.EventName{domain.OrderCreated}}
	}
	if len(v.Shop.Destinations) > 0 {
		rule.To = []string{v.Shop.Destinations[0].ID}
	}
	v.fillRuleForm(rule)
	return v.showEditor(v.readyRule(rule.Template), rule)
}

func showRule(v *request) error {
	parts := v.use.Editor.RuleParts()
	rule, err := parts.Find(v.Shop, v.id())
	if err != nil {
		return err
	}
	v.fillRuleForm(*rule)
	v.form.Set("revision", parts.Revision(v.Shop, rule.ID))
	return v.showEditor(v.readyRule(rule.Template), *rule)
}

// editRule answers every button of the editor. All but "save" only show the form again, changed.
func editRule(v *request) error {
	f, ready := &v.form, v.readyRule(v.form.Get("template"))
	do := f.Get("do")
	if v.drafting() {
		v.tidyClauses(ready, do)
	}
	rule := v.readRuleForm(ready)
	switch {
	case !v.drafting():
		if saved, err := v.saveRule(rule); saved || err != nil {
			return err
		}
	case do == "expression" && len(f.Mistakes) == 0:
		f.Set("mode", "expression")
		f.Set("when", cmp.Or(rule.When, ready.bare.When))
	case do == "builder" && !v.fillClauses(ready, rule.When):
		f.wrong("when", v.t("condition.too_rich"))
	case do == "copy-message":
		standard := rule
		standard.Message = domain.MessageTemplate{}
		rule.Message = v.resolved(standard).Message
		v.fillMessage(rule.Message)
	}
	return v.showEditor(ready, rule)
}

func (v *request) drafting() bool { return cmp.Or(v.form.Get("do"), "save") != "save" }

// tidyClauses removes a row, and gives one whose variable was just changed an operator that suits it.
func (v *request) tidyClauses(ready readyRule, do string) {
	f, b := &v.form, v.builder(ready)
	for i, field := range f.Values["clause_field"] {
		if do == "remove-"+strconv.Itoa(i) {
			f.Values["clause_field"][i] = ""
		}
		first := slices.IndexFunc(operators, func(o operator) bool { return o.of == b.typeOf(field) })
		if chosen := f.Values["clause_operator"]; first >= 0 && i < len(chosen) && operatorNamed(chosen[i]).of != b.typeOf(field) {
			chosen[i] = operators[first].name
		}
	}
}

func (v *request) saveRule(rule domain.Rule) (saved bool, err error) {
	f, parts := &v.form, v.use.Editor.RuleParts()
	if len(rule.To) == 0 {
		f.wrong("to", v.t("rule.pick_destination"))
	}
	if len(f.Mistakes) > 0 {
		return false, nil
	}
	edited, err := parts.Save(v.ctx, v.editingPart(), rule)
	if err != nil {
		return false, f.take(err, func(shop *domain.Shop) string { return parts.Revision(shop, rule.ID) })
	}
	if len(edited.Warnings) > 0 {
		return true, v.done("/rules/"+rule.ID, "rule_saved")
	}
	return true, v.done("/rules", "rule_saved")
}

func (v *request) showEditor(ready readyRule, rule domain.Rule) error {
	f, heard := &v.form, v.heardEvents(ready)
	shown := editorPage{
		Ready: ready.GalleryRule, To: v.destinationOptions(),
		Heard:   v.eventList(v.namedEvents(ready)),
		Daily:   slices.Contains(heard, domain.DailySummary) && ready.bare.At == nil,
		Silence: slices.Contains(heard, domain.NoOrders) && ready.bare.Silence == 0,
		Clauses: v.clauseRows(ready), Variables: v.variableGroups(heard, ready), Mentions: v.mentionRows(rule),
		Fields: append(slices.Clone(rule.Message.Fields), domain.Field{}),
		Colors: mapped([]string{"", "green", "blue", "purple", "yellow", "orange", "red", "grey"}, func(color string) option {
			return option{Value: color, Label: v.t("color." + cmp.Or(color, "default"))}
		}),
	}
	scheduled := slices.ContainsFunc(heard, domain.EventName.Scheduled)
	shown.CanWait, shown.CanGroup = !scheduled && ready.bare.Wait == 0 || f.Get("wait") != "", !scheduled || f.Get("digest") != ""
	if ready.ID == "" || len(v.formEvents()) > 0 {
		shown.Events = v.eventGroups(append([]domain.EventName{domain.EveryEvent}, allEvents()...), func(name string) bool { return f.Checked("events", name) })
	}
	title := cmp.Or(ready.Name, v.t("rule.new"))
	if stored := v.Shop.Rule(v.id()); stored != nil {
		title, shown.Actions = v.RuleName(stored.ID), new(actionsOf(v, v.use.Editor.RuleParts(), "/rules", stored.ID, stored.Disabled))
	}
	if err := v.tryRule(rule, &shown); err != nil {
		return err
	}
	shown.Params = mapped(ready.Params, v.paramField) // with the mistakes that trying found
	if v.drafting() {
		f.status = 0 // mistakes in a draft are no failure
	}
	return v.show("rule", "rules", title, shown)
}

func (v *request) tryRule(rule domain.Rule, shown *editorPage) error {
	unreadable := slices.ContainsFunc(v.form.Mistakes, func(m mistake) bool { return m.Field != "to" && m.Field != "id" && m.Field != "" })
	tried, err := v.use.Backtester.TryRule(v.ctx, v.Shop, rule, entryID(v.form.Get("preview_event")))
	if problems, invalid := errors.AsType[domain.Problems](err); invalid {
		v.form.addProblems(problems)
		return nil
	}
	if errors.Is(err, app.ErrBusy) {
		shown.Estimate = v.t("estimate.busy")
		return nil
	}
	if err != nil || unreadable {
		return err
	}
	shown.Preview = v.previewPane(tried)
	shown.Warnings = mapped(v.use.Validator.RuleWarnings(v.Shop, rule), func(warning domain.Problem) string { return v.reason(warning.Reason) })
	if v.form.Get("do") == "preview-message" {
		return nil
	}
	estimate, err := v.use.Backtester.EstimateRule(v.ctx, v.Shop, rule)
	if domain.CodeOf(err) == domain.Internal {
		return err
	}
	if shown.Estimate = v.t("estimate.busy"); err == nil {
		shown.Estimate, shown.EstimateNote = v.estimateText(estimate)
	}
	return nil
}

func (v *request) estimateText(e shops.Estimate) (text, more string) {
	period := v.t("estimate.week")
	if e.Period < shops.EstimatePeriod {
		period = v.t("estimate.since", v.When(v.Now.Add(-e.Period).Truncate(time.Minute)))
	}
	if text = v.t("estimate.fired", e.Matched, period); e.Matched == 0 {
		text = v.t("estimate.never", period)
	}
	notes := []string{v.t("estimate.events", e.Events)}
	for _, count := range []struct {
		key string
		n   int
	}{{"estimate.unjudged", e.Unevaluated}, {"estimate.waiting", e.Waiting}} {
		if count.n > 0 {
			notes = append(notes, v.t(count.key, count.n))
		}
	}
	if e.Messages < e.Matched {
		notes = append(notes, v.t("estimate.messages", e.Messages))
	}
	if len(e.Unfollowed) > 0 {
		notes = append(notes, v.t("estimate.unfollowed"))
	}
	return text, strings.Join(notes, " ")
}

func (v *request) previewPane(tried shops.Tried) *previewPane {
	pane := &previewPane{Verdict: v.verdictChip(tried.Evaluation.Result), Why: v.why(tried.Evaluation.Why), Fallback: v.reason(tried.Fallback)}
	label := func(entry domain.Entry) string {
		raised, _ := entry.Fact.(domain.EventRaised)
		return joined(" ", v.eventName(raised.Event), entry.Subject) + " · " + v.When(entry.At)
	}
	for _, entry := range tried.Recent {
		pane.Events = append(pane.Events, option{Value: entry.ID.String(), Label: label(entry), Selected: entry.ID.String() == v.form.Get("preview_event")})
	}
	if len(pane.Events) > 0 {
		pane.Events = slices.Insert(pane.Events, 0, option{Label: v.t("preview.latest")})
	}
	for _, tile := range v.destinationTiles() {
		if i := slices.IndexFunc(tried.Channels, func(c shops.ChannelPreview) bool { return c.Type == tile.Type }); i >= 0 {
			pane.Cards = append(pane.Cards, previewCard{Type: tile.Type, Name: v.or("type."+tile.Type+".short", tile.Name), HTML: cardHTML(tried.Channels[i].Preview)})
		}
	}
	pane.Cards[max(slices.IndexFunc(pane.Cards, func(card previewCard) bool { return card.Type == v.form.Get("preview_as") }), 0)].Shown = true
	return pane
}

// cardHTML trusts the channel, whose contract is an escaped fragment.
func cardHTML(preview deliver.Preview) template.HTML { return template.HTML(preview.HTML) }
