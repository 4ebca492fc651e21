package shops_test

import (
	"errors"
	"fmt"
	"testing"

	"notify/adapters/sandbox/testshop"
	"notify/app/shops"
	"notify/domain"
)

var (
	operator = domain.Actor{Via: domain.ViaCommandLine}
	owner    = shops.Editing{Shop: testshop.ID, By: domain.Actor{Via: domain.ViaConsole, Name: "jana@example.com"}}
)

func TestApplyingAFileLogsWhatChangedAndNothingTheSecondTime(t *testing.T) {
	s := testshop.New(t).Apply(testshop.Sources + testshop.Destinations)

	first := testshop.Must(s.Configurer.Apply(t.Context(), s.Parse(testshop.File), operator, false))
	second := testshop.Must(s.Configurer.Apply(t.Context(), s.Parse(testshop.File), operator, false))

	testshop.Equal(t, "changes", first.Changes, []domain.Change{{Part: domain.PartRule, ID: "new-orders", Action: domain.Added}})
	testshop.Equal(t, "changes the second time", second.Changes, nil)
	testshop.Equal(t, "versions", len(testshop.Facts[domain.ShopChanged](s)), 2)
}

func TestAFileWithAMistakeChangesNothing(t *testing.T) {
	s := testshop.New(t).Apply(testshop.File)

	_, err := s.Configurer.Apply(t.Context(), s.Parse(testshop.Sources+testshop.Rules), operator, false)

	problems, _ := errors.AsType[domain.Problems](err)
	testshop.Equal(t, "problems", len(problems), 1)
	testshop.Equal(t, "where", problems[0].Path, "rules[0].to[0]")
	testshop.Equal(t, "destinations", len(s.Task().Shop.Destinations), 1)
}

func TestTwoFilesThatCreateAShopAtOnceAreItsFirstAndSecondVersion(t *testing.T) {
	s := testshop.New(t)
	s.Meanwhile = func() { s.Apply(testshop.File + "name: Quicker") }

	s.Apply(testshop.File + "name: Slower")

	testshop.Equal(t, "version", s.Task().Shop.State.Version, 2)
	testshop.Equal(t, "versions of the rule", len(testshop.Facts[domain.RuleChanged](s)), 1)
}

func TestAFileDoesNotUndoAnEditThatIsMadeWhileItIsApplied(t *testing.T) {
	s := testshop.New(t).Apply(testshop.File)
	s.Meanwhile = func() {
		testshop.Equal(t, "editing", shops.Editor{Configurer: s.Configurer}.RuleParts().Switch(t.Context(), owner, "new-orders", false), nil)
	}

	_, err := s.Configurer.Apply(t.Context(), s.Parse(testshop.File+"name: Renamed"), operator, false)

	testshop.Equal(t, "refusal", domain.CodeOf(err), domain.Conflict)
	testshop.Equal(t, "the rule is off", s.Task().Shop.Rules[0].Disabled, true)
}

func TestOfTwoEditorsOfOneThingTheSlowerIsToldAndOtherEditsAreMerged(t *testing.T) {
	s := testshop.New(t).Apply(testshop.File)
	editor := shops.Editor{Configurer: s.Configurer}
	rename := func(name string) error {
		editing, preferences := owner, shops.PreferencesOf(s.Task().Shop)
		editing.Revision, preferences.Name = editor.PreferencesRevision(s.Task().Shop), name
		_, err := editor.SavePreferences(t.Context(), editing, preferences)
		return err
	}

	s.Meanwhile = func() { testshop.Equal(t, "the quicker", rename("Quicker"), nil) }
	testshop.Equal(t, "the slower", rename("Slower"), shops.ErrStale)

	s.Meanwhile = func() {
		testshop.Equal(t, "another edit", editor.RuleParts().Switch(t.Context(), owner, "new-orders", false), nil)
	}
	testshop.Equal(t, "beside it", rename("Merged"), nil)
	testshop.Equal(t, "name", s.Task().Shop.Name, "Merged")
	testshop.Equal(t, "the rule is off", s.Task().Shop.Rules[0].Disabled, true)
}

func TestTwoOwnersWhoAreRemovedAtOnceLeaveOne(t *testing.T) {
	s := testshop.New(t).Apply("owners: [jana@example.com, eva@example.com]")
	editor := shops.Editor{Configurer: s.Configurer}
	s.Meanwhile = func() {
		testshop.Equal(t, "the quicker", editor.RemoveColleague(t.Context(), owner, "eva@example.com"), nil)
	}

	testshop.Equal(t, "the slower", domain.CodeOf(editor.RemoveColleague(t.Context(), owner, "jana@example.com")), domain.Conflict)
	testshop.Equal(t, "owners", s.Task().Shop.Owners, []string{"jana@example.com"})
}

func TestABacktestFindsEventsThatNoRuleListenedTo(t *testing.T) {
	s := testshop.New(t).Apply(testshop.Sources + testshop.Destinations + "rules: [{id: paid, template: order-paid, to: [sales]}]")
	s.Sell(1)
	s.Sell(1)
	s.Sell(2)
	draft := s.Parse(testshop.Sources + testshop.Destinations + `
rules:
  - {id: paid, template: big-order, params: {threshold: 1210.50}, to: [sales]}
  - {id: own, events: [agovena/order.created], to: [sales]}
`)
	backtester := shops.Backtester{Store: s, Rules: s.Rules, Validator: s.Configurer.Validator, Previewer: shops.Previewer{Rulebook: s.Rules.Rulebook, Channels: s.Rules.Channels}}

	var results []string
	for _, r := range testshop.Must(backtester.Backtest(t.Context(), draft, domain.Day, func(float64) {})) {
		results = append(results, fmt.Sprintf("%s (%s): %d of %d, %d unevaluated, %d waiting, %d messages, +%d -%d",
			r.Rule, r.Change, r.Matched, r.Events, r.Unevaluated, r.Waiting, r.Messages, r.Added, r.Dropped))
	}

	testshop.Equal(t, "results", results, []string{
		"paid (changed): 2 of 2, 0 unevaluated, 0 waiting, 2 messages, +2 -0", "own (added): 2 of 2, 0 unevaluated, 0 waiting, 2 messages, +2 -0",
	})
}
