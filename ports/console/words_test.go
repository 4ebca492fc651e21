package console

import (
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"notify/adapters/rulebook"
	"notify/domain"
	"notify/templates/words"
)

func TestEveryNameInTheDomainHasWords(t *testing.T) {
	keys := slices.Concat(
		mapped(allEvents(), func(event domain.EventName) string { return "event." + string(event) }),
		mapped(domain.DeliveryStatuses(), func(status domain.DeliveryStatus) string { return "status." + string(status) }),
		mapped(operators, func(o operator) string { return "op." + o.name }))
	english := translators[domain.English]
	for _, key := range keys {
		if !words.Has(key) {
			t.Errorf("%s has no words", key)
		}
	}
	for _, variable := range newRulebook(t).Variables(allEvents()) {
		if english.variableName(variable.Name) == variable.Name {
			t.Errorf("the variable %s has no label", variable.Name)
		}
	}
}

func newRulebook(t *testing.T) *rulebook.Rulebook {
	t.Helper()
	return rulebook.New()
}

func TestCountsTimesAndReasonsReadNaturally(t *testing.T) {
	czech := translators[domain.Czech]
	for got, want := range map[string]string{
		czech.t("destination.rules", 1):       "1 pravidlo",
		czech.t("destination.rules", 4):       "4 pravidla",
		czech.t("destination.rules", 1200):    "1\u00a0200 pravidel",
		czech.catalogue.Span(72 * time.Hour):  "3 dny",
		czech.latency(250 * time.Millisecond): "do 0,25\u00a0s",
		czech.latency(time.Hour):              "přes 5 min",

		czech.reason(domain.Verbatim("something new")): "Podrobnosti (anglicky): Something new.",
	} {
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	}
}
