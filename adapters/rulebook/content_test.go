package rulebook

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"notify/adapters/rulebook/liquid"
	"notify/app/rules"
	"notify/domain"
)

func TestEveryBuiltInMessageCompiles(t *testing.T) {
	for key, message := range book.builtIns() {
		compiled, problems := message.compiled()
		titled := compiled.title != nil || strings.HasSuffix(key.name, ".part") // a part keeps its event's
		if problems != nil || !titled || (compiled.link == nil) != (compiled.label == "") {
			t.Errorf("%v needs a title, and a label for a link: %v", key, problems)
		}
		if source := fmt.Sprint(compiled.source()); phraseReference.MatchString(source) {
			t.Errorf("%v has the unknown phrase %s", key, phraseReference.FindString(source))
		}
	}
}

func TestEveryEventAndNoticeHasItsOwnWords(t *testing.T) {
	for _, language := range domain.Languages() {
		for _, event := range domain.Catalogue() {
			if message := book.builtIns()[builtInKey{string(event), language}]; message == nil || !strings.Contains(message.counted, " | ") {
				t.Errorf("%s has no message or no plurals in %s", event, language)
			}
		}
		for _, kind := range noticeKinds {
			if book.builtIns()[builtInKey{"notice." + string(kind), language}] == nil {
				t.Errorf("the notice %s has no message in %s", kind, language)
			}
		}
	}
}

func TestEveryListedVariableCanBeUsed(t *testing.T) {
	for _, name := range append(domain.Catalogue(), domain.DailySummary) {
		for _, variable := range book.Variables(events{name}) {
			path, rule := strings.ReplaceAll(variable.Name, "[]", "[0]"), on(name)
			if variable.Type == "list" {
				continue
			}
			rule.When, rule.Message.Body = path+" == "+path, "{{ "+path+" }}"
			render(t, rule, book.Sample(name, czech), czech)
		}
	}
}

func TestTheReferenceOfVariablesIsCurrent(t *testing.T) {
	var page strings.Builder
	page.WriteString(`# Variables

<!-- Generated from the domain's doc tags: go test ./adapters/rulebook -update -->

What a rule's [condition and message](rules.md) can use. A rule has ` + "`event`, `shop`" + ` and the variable of each of its events; with a template it also has ` + "`params`" + `. A source's own events have only the first two. The condition of a [list](lists.md) has ` + "`order`" + `, and its message ` + "`list`" + `. ` + "`[]`" + ` marks the parts of a list's elements.

Not every source supplies everything. [An order's data](order-data.md) says which does what, and Rules says what becomes of [values that are not there](rules.md#values-that-are-not-there).
`)
	section := func(root, intro string, listed []rules.Variable) {
		fmt.Fprintf(&page, "\n## %s\n\n%s\n\n| Variable | Type | Meaning |\n|---|---|---|\n", root, intro)
		for _, variable := range listed {
			if strings.HasPrefix(variable.Name, root+".") && !strings.HasPrefix(variable.Name, "list.orders[].") {
				fmt.Fprintf(&page, "| `%s` | %s | %s |\n", variable.Name, variable.Type, variable.Description)
			}
		}
	}
	section("event", "With every event.", book.Variables(nil))
	section("shop", "With every event.", book.Variables(nil))

	var kinds []domain.Kind
	byKind := map[domain.Kind][]string{}
	all := append(domain.Catalogue(), domain.ClockEvents()...)
	for _, event := range all {
		if byKind[event.Kind()] == nil {
			kinds = append(kinds, event.Kind())
		}
		byKind[event.Kind()] = append(byKind[event.Kind()], "`"+string(event)+"`")
	}
	for _, kind := range kinds {
		section(string(kind), "With "+strings.Join(byKind[kind], ", ")+".", book.Variables(all))
	}
	matchesFile(t, "../../docs/variables.md", page.String())
}

func TestTheManualNamesEveryTemplateParameterAndFilter(t *testing.T) {
	manual, err := os.ReadFile("../../docs/rules.md")
	if err != nil {
		t.Fatal(err)
	}
	names := liquid.FilterNames()
	for _, ready := range book.Gallery(domain.English) {
		names = append(names, ready.ID)
		for _, declared := range ready.Params {
			names = append(names, declared.Name)
		}
	}
	for _, name := range names {
		if !strings.Contains(string(manual), "`"+name+"`") {
			t.Errorf("docs/rules.md does not name `%s`", name)
		}
	}
}
