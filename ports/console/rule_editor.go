package console

import (
	"cmp"
	"errors"
	"html/template"
	"slices"
	"strconv"
	"strings"
	"time"

	"notify/app"
	"notify/app/deliver"
	"notify/app/rules"
	"notify/app/shops"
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

func showNewRule(r *request) error {
	rule := domain.Rule{Template: r.form.Get("template")}
	if _, known := r.gallery(rule.Template); !known {
		rule = domain.Rule{Events: []domain.EventName{domain.OrderCreated}}
	}
	if len(r.Shop.Destinations) > 0 {
		rule.To = []string{r.Shop.Destinations[0].ID}
	}
	r.fillRuleForm(rule)
	return r.showEditor(r.readyRule(rule.Template), rule)
}

func showRule(r *request) error {
	parts := r.use.Editor.RuleParts()
	rule, err := parts.Find(r.Shop, r.id())
	if err != nil {
		return err
	}
	r.fillRuleForm(*rule)
	r.form.Set("revision", parts.Revision(r.Shop, rule.ID))
	return r.showEditor(r.readyRule(rule.Template), *rule)
}

// editRule answers every button of the editor. All but "save" only show the form again, changed.
func editRule(r *request) error {
	f, ready := &r.form, r.readyRule(r.form.Get("template"))
	do := f.Get("do")
	if r.drafting() {
		r.tidyClauses(ready, do)
	}
	rule := r.readRuleForm(ready)
	switch {
	case !r.drafting():
		if saved, err := r.saveRule(rule); saved || err != nil {
			return err
		}
	case do == "expression" && len(f.Mistakes) == 0:
		f.Set("mode", "expression")
		f.Set("when", cmp.Or(rule.When, ready.bare.When))
	case do == "builder" && !r.fillClauses(ready, rule.When):
		f.wrong("when", r.t("condition.too_rich"))
	case do == "copy-message":
		standard := rule
		standard.Message = domain.MessageTemplate{}
		rule.Message = r.resolved(standard).Message
		r.fillMessage(rule.Message)
	}
	return r.showEditor(ready, rule)
}

func (r *request) drafting() bool { return cmp.Or(r.form.Get("do"), "save") != "save" }

// tidyClauses removes a row, and gives one whose variable was just changed an operator that suits it.
func (r *request) tidyClauses(ready readyRule, do string) {
	f, b := &r.form, r.builder(ready)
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

func (r *request) saveRule(rule domain.Rule) (saved bool, err error) {
	f, parts := &r.form, r.use.Editor.RuleParts()
	if len(rule.To) == 0 {
		f.wrong("to", r.t("rule.pick_destination"))
	}
	if len(f.Mistakes) > 0 {
		return false, nil
	}
	edited, err := parts.Save(r.ctx, r.editingPart(), rule)
	if err != nil {
		return false, f.take(err, func(shop *domain.Shop) string { return parts.Revision(shop, rule.ID) })
	}
	if len(edited.Warnings) > 0 {
		return true, r.done("/rules/"+rule.ID, "rule_saved")
	}
	return true, r.done("/rules", "rule_saved")
}

func (r *request) showEditor(ready readyRule, rule domain.Rule) error {
	f, heard := &r.form, r.heardEvents(ready)
	shown := editorPage{
		Ready: ready.GalleryRule, To: r.destinationOptions(),
		Heard:   r.eventList(r.namedEvents(ready)),
		Daily:   slices.Contains(heard, domain.DailySummary) && ready.bare.At == nil,
		Silence: slices.Contains(heard, domain.NoOrders) && ready.bare.Silence == 0,
		Clauses: r.clauseRows(ready), Variables: r.variableGroups(heard, ready), Mentions: r.mentionRows(rule),
		Fields: append(slices.Clone(rule.Message.Fields), domain.Field{}),
		Colors: mapped([]string{"", "green", "blue", "purple", "yellow", "orange", "red", "grey"}, func(color string) option {
			return option{Value: color, Label: r.t("color." + cmp.Or(color, "default"))}
		}),
	}
	scheduled := slices.ContainsFunc(heard, domain.EventName.Scheduled)
	shown.CanWait, shown.CanGroup = !scheduled && ready.bare.Wait == 0 || f.Get("wait") != "", !scheduled || f.Get("digest") != ""
	if ready.ID == "" || len(r.formEvents()) > 0 {
		shown.Events = r.eventGroups(append([]domain.EventName{domain.EveryEvent}, allEvents()...), func(name string) bool { return f.Checked("events", name) })
	}
	title := cmp.Or(ready.Name, r.t("rule.new"))
	if stored := r.Shop.Rule(r.id()); stored != nil {
		title, shown.Actions = r.RuleName(stored.ID), new(actionsOf(r, r.use.Editor.RuleParts(), "/rules", stored.ID, stored.Disabled))
	}
	if err := r.tryRule(rule, &shown); err != nil {
		return err
	}
	shown.Params = mapped(ready.Params, r.paramField) // with the mistakes that trying found
	if r.drafting() {
		f.status = 0 // mistakes in a draft are no failure
	}
	return r.show("rule", "rules", title, shown)
}

func (r *request) tryRule(rule domain.Rule, shown *editorPage) error {
	unreadable := slices.ContainsFunc(r.form.Mistakes, func(m mistake) bool { return m.Field != "to" && m.Field != "id" && m.Field != "" })
	tried, err := r.use.Backtester.TryRule(r.ctx, r.Shop, rule, entryID(r.form.Get("preview_event")))
	if problems, invalid := errors.AsType[domain.Problems](err); invalid {
		r.form.addProblems(problems)
		return nil
	}
	if errors.Is(err, app.ErrBusy) {
		shown.Estimate = r.t("estimate.busy")
		return nil
	}
	if err != nil || unreadable {
		return err
	}
	shown.Preview = r.previewPane(tried)
	shown.Warnings = mapped(r.use.Validator.RuleWarnings(r.Shop, rule), func(warning domain.Problem) string { return r.reason(r.withNames(warning.Reason)) })
	if r.form.Get("do") == "preview-message" {
		return nil
	}
	estimate, err := r.use.Backtester.EstimateRule(r.ctx, r.Shop, rule)
	if domain.CodeOf(err) == domain.Internal {
		return err
	}
	shown.Estimate = r.t("estimate.busy")
	if err == nil {
		shown.Estimate, shown.EstimateNote = r.estimateText(estimate)
	}
	return nil
}

func (r *request) estimateText(e shops.Estimate) (text, more string) {
	period := r.t("estimate.week")
	if e.Period < shops.EstimatePeriod {
		period = r.t("estimate.since", r.When(r.Now.Add(-e.Period).Truncate(time.Minute)))
	}
	text = r.t("estimate.fired", e.Matched, period)
	if e.Matched == 0 {
		text = r.t("estimate.never", period)
	}
	notes := []string{r.t("estimate.events", e.Events)}
	for _, count := range []struct {
		key string
		n   int
	}{{"estimate.unjudged", e.Unevaluated}, {"estimate.waiting", e.Waiting}} {
		if count.n > 0 {
			notes = append(notes, r.t(count.key, count.n))
		}
	}
	if e.Messages < e.Matched {
		notes = append(notes, r.t("estimate.messages", e.Messages))
	}
	if len(e.Unfollowed) > 0 {
		notes = append(notes, r.t("estimate.unfollowed"))
	}
	return text, strings.Join(notes, " ")
}

func (r *request) previewPane(tried shops.Tried) *previewPane {
	pane := &previewPane{Verdict: r.verdictChip(tried.Evaluation.Result), Why: r.why(tried.Evaluation.Why), Fallback: r.reason(tried.Fallback)}
	label := func(entry domain.Entry) string {
		raised, _ := entry.Fact.(domain.EventRaised)
		return joined(" ", r.eventName(raised.Event), entry.Subject) + " · " + r.When(entry.At)
	}
	for _, entry := range tried.Recent {
		pane.Events = append(pane.Events, option{Value: entry.ID.String(), Label: label(entry), Selected: entry.ID.String() == r.form.Get("preview_event")})
	}
	if len(pane.Events) > 0 {
		pane.Events = slices.Insert(pane.Events, 0, option{Label: r.t("preview.latest")})
	}
	for _, tile := range r.destinationTiles() {
		if i := slices.IndexFunc(tried.Channels, func(c shops.ChannelPreview) bool { return c.Type == tile.Type }); i >= 0 {
			pane.Cards = append(pane.Cards,
				previewCard{Type: tile.Type, Name: r.or("type."+tile.Type+".short", tile.Name), HTML: cardHTML(tried.Channels[i].Preview)})
		}
	}
	pane.Cards[max(slices.IndexFunc(pane.Cards, func(card previewCard) bool { return card.Type == r.form.Get("preview_as") }), 0)].Shown = true
	return pane
}

// cardHTML trusts the channel, whose contract is an escaped fragment.
func cardHTML(preview deliver.Preview) template.HTML { return template.HTML(preview.HTML) }
