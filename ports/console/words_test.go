package console

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"notify/adapters/rulebook"
	"notify/domain"
	"notify/ports/lists"
)

func TestEveryLineHasThreeLanguagesWithTheSamePlaceholders(t *testing.T) {
	seen := map[string]bool{}
	places := func(text string) []string {
		return slices.Compact(slices.Sorted(slices.Values(placeholder.FindAllString(text, -1))))
	}
	for _, line := range wordLines() {
		if len(line) != 4 || seen[line[0]] {
			t.Fatalf("the line is malformed, or its key is used twice: %q", line)
		}
		seen[line[0]] = true
		czech, english := places(line[1]), places(line[3])
		if strings.HasPrefix(line[0], "report.") {
			// A translation may leave out what the pattern only skips.
			english = slices.DeleteFunc(english, func(place string) bool { return !slices.Contains(czech, place) })
		}
		if !slices.Equal(czech, english) || !slices.Equal(czech, places(line[2])) {
			t.Errorf("%s has other placeholders in one language", line[0])
		}
	}
}

func TestEveryKeyInTheCodeAndEveryNameInTheDomainHasWords(t *testing.T) {
	var source strings.Builder
	for _, pattern := range []string{"*.go", "pages/*.html"} {
		names, _ := filepath.Glob(pattern)
		for _, name := range names {
			content, err := fs.ReadFile(os.DirFS("."), name)
			if err != nil {
				t.Fatal(err)
			}
			source.Write(content)
		}
	}
	var keys []string
	for _, match := range regexp.MustCompile(`(?:\.t\(|\.count\(|[{(](?:t|count) )"([a-z_.]+[a-z])"[,) }]`).FindAllStringSubmatch(source.String(), -1) {
		keys = append(keys, match[1])
	}
	keys = slices.Concat(keys,
		lists.Map(allEvents(), func(event domain.EventName) string { return "event." + string(event) }),
		lists.Map(domain.DeliveryStatuses(), func(status domain.DeliveryStatus) string { return "status." + string(status) }),
		lists.Map(operators, func(o operator) string { return "op." + o.name }))
	english := catalogue()[domain.English]
	for _, key := range keys {
		if !english.has(key) {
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
	czech := catalogue()[domain.Czech]
	for got, want := range map[string]string{
		czech.count("destination.rules", 1):    "1 pravidlo",
		czech.count("destination.rules", 4):    "4 pravidla",
		czech.count("destination.rules", 1200): "1\u00a0200 pravidel",
		czech.span(72 * time.Hour):             "3 dny",
		czech.latency(250 * time.Millisecond):  "do 0,25\u00a0s",
		czech.latency(time.Hour):               "přes 5 min",

		czech.why("`!order.paid` is false (order.paid is true); `order.total >= 10` is true (order.total is 12.50 CZK)"): "Neplatí: Zaplaceno = ne (Zaplaceno: ano). Platí: Celková částka ≥ 10 (Celková částka: 12.50 CZK).",
		czech.report("something new"): "Podrobnosti (anglicky): Something new.",
	} {
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	}
}

func TestACellStaysTextInASpreadsheet(t *testing.T) {
	for cell, want := range map[string]string{
		"=1+1": "'=1+1", " +1": " '+1", "@SUM(A1)": "'@SUM(A1)", "-2": "'-2", "\t=1": "\t'=1", "a;=1+1": "a;'=1+1", "a\n=1": "a\n'=1",
		"007": "'007", "1E5": "'1E5", "3/4": "'3/4", "5901234123457": "'5901234123457",
		"2026000123": "2026000123", "Nováková-Svobodová, Jana": "Nováková-Svobodová, Jana",
	} {
		if got := asText(cell); got != want {
			t.Errorf("%q became %q, not %q", cell, got, want)
		}
	}
}
