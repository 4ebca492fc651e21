package rulebook

import (
	"slices"
	"strings"

	"notify/adapters/rulebook/condition"
	"notify/adapters/rulebook/locale"
	"notify/adapters/rulebook/value"
	"notify/app/rules"
	"notify/domain"
)

// listRule is a rule of list.orders. Its conditions judge one order at a time, and its message is about those that met them.
type listRule struct{ *compiledRule }

// finished gives a compiled rule the behaviour that its event calls for.
func (r *compiledRule) finished() rules.CompiledRule {
	if r.trigger.Hears(domain.ListOrders) {
		return listRule{r}
	}
	return r
}

func (r listRule) Within(effort *domain.Effort) rules.CompiledRule {
	limited := *r.compiledRule
	limited.effort = effort
	return listRule{&limited}
}

// Evaluate takes one order, or the list of those that it has matched.
func (r listRule) Evaluate(event domain.Event) domain.Evaluation {
	list := event.Detail.List
	switch {
	case event.Detail.Order != nil:
		return r.compiledRule.Evaluate(event)
	case list == nil:
		return domain.Evaluation{Result: domain.Unevaluated, Why: domain.Because("condition.no_detail")}
	case list.Count > 0:
		return domain.Evaluation{Result: domain.Matched, Why: domain.Because("verdict.listed", list.Count, list.Examined)}
	case list.Withheld > 0:
		return withheld(domain.Because("list.withheld", list.Withheld))
	}
	return domain.Evaluation{Result: domain.NotMatched, Why: domain.Because("verdict.empty_list", list.Examined)}
}

// Render begins with what the list lacks, also in an owner's own message.
func (r listRule) Render(event domain.Event, result domain.Result) (domain.Message, domain.Reason) {
	message, fallback := r.compiledRule.Render(event, result)
	list := event.Detail.List
	if list == nil {
		return message, fallback
	}
	shows := r.shows()
	if !fallback.IsZero() {
		shows = listParts{orders: true}
	}
	var caveats []string
	for _, caveat := range r.listCaveats(*list, shows) {
		caveats = append(caveats, "*"+domain.EscapeMarkdown(caveat)+"*")
	}
	message.Body = tidyBody(strings.Join(caveats, "\n") + "\n\n" + message.Body)
	message.Listing = &domain.Listing{Linked: r.items == nil && r.message.link == nil}
	switch {
	case shows.orders:
		message.Listing.Total, message.Listing.Shown = list.Count, len(list.Orders)
	case shows.products:
		message.Listing.Total, message.Listing.Shown = list.ProductCount, len(list.Products)
	}
	return message, fallback
}

// listParts says what a list's message goes through.
type listParts struct{ orders, products bool }

func (p listParts) byProduct() bool { return p.products && !p.orders }

func (r *compiledRule) shows() listParts { return r.showsOf(r.Usage().All) }

func (r *compiledRule) showsOf(used []string) listParts {
	if r.message.body == nil && !r.standsAlone {
		return listParts{orders: true} // as the built-in body does
	}
	reads := func(list string) bool {
		return slices.ContainsFunc(used, func(variable string) bool { return strings.HasPrefix(variable, list+"[]") })
	}
	return listParts{orders: reads("list.orders"), products: reads("list.products")}
}

// listCaveats says, in plain text, what a list lacks.
func (r *compiledRule) listCaveats(list domain.OrderList, shows listParts) (lines []string) {
	if !list.CompleteSince.IsZero() {
		lines = append(lines, r.say("list.complete_since", locale.For(r.locale.Language).DateTime(list.CompleteSince.In(r.locale.Zone))))
	}
	if len(list.UnheardSources) > 0 {
		lines = append(lines, r.say("list.unheard", r.sourceNames(list.UnheardSources)))
	}
	if list.Outdated > 0 {
		lines = append(lines, r.say("list.outdated", list.Outdated))
	}
	if list.Unjudged > 0 {
		lines = append(lines, r.say("list.unjudged", list.Unjudged))
	}
	if list.Withheld > 0 {
		lines = append(lines, r.say("list.withheld", list.Withheld)+".")
	}
	switch {
	case shows.products && list.WithoutGoods > 0:
		lines = append(lines, r.say("list.without_goods", list.WithoutGoods))
	case list.WithoutDetail > 0:
		lines = append(lines, r.say("list.without_detail", list.WithoutDetail))
	}
	if list.LeftOut > 0 {
		lines = append(lines, r.say("list.left_out", list.LeftOut))
	}
	return lines
}

// impersonalVariables are those of an order that its Impersonal part answers truly.
var impersonalVariables = []string{
	"order.id", "order.number", "order.total", "order.outstanding", "order.currency", "order.created_at",
	"order.status", "order.previous_status", "order.status_since", "order.paid", "order.cancelled", "order.fulfilled",
}

func (r *compiledRule) EvaluateImpersonal(event domain.Event) domain.Evaluation {
	unknown := func(variable string) bool {
		return strings.HasPrefix(variable, "order.") && !slices.Contains(impersonalVariables, variable)
	}
	evaluation := domain.Evaluation{Result: domain.Unevaluated, Why: domain.Because("condition.no_detail")}
	if !slices.ContainsFunc(r.conditionReads(), unknown) {
		evaluation = r.evaluateWhole(event)
	}
	if r.items != nil && evaluation.Result.Sends() {
		return withheld(domain.Because("condition.no_detail"))
	}
	return evaluation
}

// conditionReads is Usage().Condition without the cost of the message.
func (r *compiledRule) conditionReads() []string {
	var trace value.Trace
	if r.condition != nil {
		_, _ = condition.Compile(r.rule.When, r.ready.schema(orderEvents).Followed(&trace)) // it has compiled before
	}
	return trace.Named
}
