package console

import (
	"cmp"
	"errors"
	"html/template"
	"net/http"
	"slices"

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
	Events      []optionGroup
	Heard       string
	At, Silence bool
	// Days is nil unless the rule acts at a time of day, and Items unless it is about orders.
	Days              *control
	When, Items       *conditionPart
	CanWait, CanGroup bool
	Variables         []optionGroup
	Fields            []domain.Field
	Mentions          []mentionRow
	Colors, To        []option
	Preview           *previewPane
	// Estimate is empty if it was not asked for.
	Estimate                string
	EstimateNotes, Warnings []string
	// Busy says that there is no preview for want of time.
	Busy bool
}

type optionGroup struct {
	Label   string
	Options []option
}

type mentionRow struct {
	Kinds []option
	ID    string
}

type previewPane struct {
	Events []option
	// Current is for a list of the shop's own orders.
	Current  bool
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
	if led, err := r.leadToOwnAddress(); led {
		return err
	}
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
	// A stored rule that is no longer valid opens as one that was just refused, with its mistakes listed.
	if _, problems := r.use.Rulebook.Compile(*rule, r.Shop.Locale()); len(problems) > 0 {
		r.form.Set("refused", "true")
	}
	return r.showEditor(r.readyRule(rule.Template), *rule)
}

// editRule answers every button of the editor. All but "save" only show the form again, changed.
func editRule(r *request) error {
	r.continueMadeRule()
	ready, do := r.readyRule(r.form.Get("template")), r.form.Get("do")
	when, items := r.whenForm(ready), r.itemsForm(ready)
	if r.drafting() {
		when.tidy(do)
		items.tidy(do)
		if days := r.form.Values["days"]; len(days) > 1 && slices.Contains(r.heardEvents(ready), domain.WeeklySummary) {
			r.form.Set("days", days[0]) // they were ticked for another event
		}
	}
	rule := r.readRuleForm(ready)
	if len(rule.To) == 0 && r.strict() {
		r.form.wrong("to", r.t("rule.pick_destination"))
	}
	when.switchMode(do, rule.When)
	items.switchMode(do, rule.Items)
	switch {
	case !r.drafting():
		if saved, err := r.saveRule(rule); saved || err != nil {
			return err
		}
		r.form.Set("refused", "true")
	case do == "copy-message":
		standard := rule
		standard.Message = domain.MessageTemplate{}
		r.fillMessage(r.resolved(standard).Message)
		rule.Message = r.formMessage(domain.MessageTemplate{})
	}
	return r.showEditor(ready, rule)
}

func (r *request) drafting() bool { return cmp.Or(r.form.Get("do"), "save") != "save" }

// strict says that a field which is still empty counts as a mistake. It does from the first attempt to save.
func (r *request) strict() bool {
	return r.raw.Method == http.MethodPost && (!r.drafting() || r.form.Has("refused"))
}

func (r *request) saveRule(rule domain.Rule) (saved bool, err error) {
	f, parts := &r.form, r.use.Editor.RuleParts()
	if len(f.Mistakes) > 0 {
		return false, nil
	}
	if r.id() == "" && rule.Template == "" && rule.Name == "" {
		rule.Name = r.t("rule.new") // or it would be shown by an id that its owner did not write
		rule.ID = r.names().NewID(domain.PartRule, rule.Name, rule.ID)
	}
	if r.id() == "" && r.hasTwin(rule) {
		return true, r.done("/rules", "rule_exists")
	}
	edited, err := parts.Save(r.ctx, r.editingPart(), rule)
	if err != nil {
		return false, f.take(err, func(shop *domain.Shop) string { return parts.Revision(shop, rule.ID) })
	}
	r.noteMadeRule(rule.ID, parts.Revision(&edited.Shop, rule.ID))
	if len(edited.Warnings) > 0 {
		return true, r.done("/rules/"+rule.ID, "rule_saved")
	}
	return true, r.done("/rules", "rule_saved")
}

func (r *request) showEditor(ready readyRule, rule domain.Rule) error {
	f, heard := &r.form, r.heardEvents(ready)
	shown := editorPage{
		Ready: ready.GalleryRule, To: r.destinationOptions(),
		Heard:     r.eventList(r.namedEvents(ready)),
		Silence:   slices.Contains(heard, domain.NoOrders) && (ready.bare.Silence == 0 || f.Get("silence") != ""),
		Variables: r.variableGroups(heard, ready), Mentions: r.mentionRows(rule),
		Fields: append(slices.Clone(rule.Message.Fields), domain.Field{}),
		Colors: mapped([]string{"", "green", "blue", "purple", "yellow", "orange", "red", "grey", domain.NoPart}, func(color string) option {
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
	if err := r.addControls(ready, &shown); err != nil {
		return err
	}
	if r.drafting() || r.raw.Method == http.MethodGet {
		f.status = 0 // mistakes in a draft are no failure
	}
	return r.show("rule", "rules", title, shown)
}

// addControls comes after trying the rule, so that they have the mistakes which that found.
func (r *request) addControls(ready readyRule, shown *editorPage) error {
	f, heard, own := &r.form, r.heardEvents(ready), r.shopValues()
	for _, param := range ready.Params {
		if name := "params." + param.Name; f.text(name) == "" && !r.strict() {
			f.Mistakes = slices.DeleteFunc(f.Mistakes, func(m mistake) bool { return m.Field == name })
		}
		shown.Params = append(shown.Params, r.paramField(param, own))
	}
	if slices.ContainsFunc(heard, domain.EventName.Timed) {
		shown.At, shown.Days = ready.bare.At == nil || f.Get("at") != "", new(r.daysField(heard))
	}
	shown.When = r.whenForm(ready).part(own)
	if items := r.itemsForm(ready); len(items.fields)+len(items.rows()) > 0 || items.isExpression() {
		shown.Items = items.part(own)
	}
	return own.err
}

func (r *request) tryRule(rule domain.Rule, shown *editorPage) error {
	unreadable := slices.ContainsFunc(r.form.Mistakes, func(m mistake) bool { return m.Field != "to" && m.Field != "id" && m.Field != "name" && m.Field != "" })
	tried, err := r.use.Backtester.TryRule(r.ctx, r.Shop, rule, entryID(r.form.Get("preview_event")))
	if problems, invalid := errors.AsType[domain.Problems](err); invalid {
		r.form.addProblems(problems)
		return nil
	}
	if errors.Is(err, app.ErrBusy) {
		shown.Busy = true
		return nil
	}
	if err != nil || unreadable {
		return err
	}
	shown.Preview = r.previewPane(tried, rule)
	shown.Warnings = mapped(r.use.Validator.RuleWarnings(r.Shop, rule), func(warning domain.Problem) string { return r.reason(warning.Reason) })
	if r.form.Get("do") == "preview-message" {
		return nil
	}
	estimate, err := r.use.Backtester.EstimateRule(r.ctx, r.Shop, rule)
	if domain.CodeOf(err) == domain.Internal {
		return err
	}
	shown.Estimate = r.t("estimate.busy")
	if err == nil {
		shown.Estimate, shown.EstimateNotes = r.estimateText(estimate)
	}
	return nil
}

func (r *request) previewPane(tried shops.Tried, rule domain.Rule) *previewPane {
	pane := &previewPane{Current: tried.Current, Verdict: r.verdictChip(tried.Evaluation.Result), Why: r.why(tried.Evaluation.Why), Fallback: r.reason(tried.Fallback)}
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
	chosen := r.form.Get("preview_as")
	if chosen == "" && len(rule.To) > 0 {
		chosen = r.destinationType(rule.To[0])
	}
	pane.Cards[max(slices.IndexFunc(pane.Cards, func(card previewCard) bool { return card.Type == chosen }), 0)].Shown = true
	return pane
}

// cardHTML trusts the channel, whose contract is an escaped fragment.
func cardHTML(preview deliver.Preview) template.HTML { return template.HTML(preview.HTML) }
