package rulebook

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"notify/adapters/channel/discord"
	"notify/adapters/channel/httphook"
	"notify/adapters/channel/slack"
	"notify/app/rules"
	"notify/domain"
)

var (
	update = flag.Bool("update", false, "rewrite the golden messages and docs/variables.md")

	book  = New(slack.New(nil).Describe(), discord.New(nil).Describe(), httphook.New(nil, nil).Describe())
	czech = shopIn(domain.Czech)
)

func shopIn(language domain.Language) domain.Locale {
	return domain.Shop{ID: "kavarna", Name: "Kavárna U Mostu", Language: language, Timezone: "Europe/Prague"}.Locale()
}

func on(events ...domain.EventName) domain.Rule { return domain.Rule{ID: "rule", Events: events} }

func mustCompile(t testing.TB, rule domain.Rule, shop domain.Locale) rules.CompiledRule {
	t.Helper()
	compiled, problems := book.Compile(rule, shop)
	if len(problems) > 0 {
		t.Fatalf("the rule was refused:\n%v", problems)
	}
	return compiled
}

func money(t testing.TB, amount, code string) *domain.Money {
	t.Helper()
	parsed, err := domain.ParseMoney(amount, code)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

// order is the Czech sample order, changed as the test needs.
func order(t testing.TB, change func(*domain.Order)) domain.Event {
	t.Helper()
	event := book.Sample(domain.OrderCreated, czech)
	event.Detail.Order.Customer.Company = "" // so that there is an empty text
	if change != nil {
		change(event.Detail.Order)
	}
	return event
}

func withoutDetail(event domain.Event) domain.Event {
	event.Detail, event.Missing = domain.Detail{}, domain.FaultEntityNotFound
	return event
}

func matchesFile(t *testing.T, path, got string) {
	t.Helper()
	if *update {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), got); diff != "" {
		t.Errorf("%s is out of date; run `go test ./adapters/rulebook -update` and read the change:\n%s", path, diff)
	}
}

func enlarge(o *domain.Order, items, noteBytes int) {
	o.Items, o.Note = slices.Repeat(o.Items[:1], items), strings.Repeat("a", noteBytes)
}

// expectProblem checks that the rule is refused for exactly one reason.
func expectProblem(t *testing.T, rule domain.Rule, path, want string) {
	t.Helper()
	compiled, problems := book.Compile(rule, czech)
	if compiled != nil || len(problems) != 1 || problems[0].Path != path || !strings.Contains(problems[0].Reason.String(), want) {
		t.Errorf("%.300s\n got %.300v\nwant %s: …%s…", fmt.Sprintf("%+v", rule), problems, path, want)
	}
}

func saying(message domain.MessageTemplate) domain.Rule {
	rule := on(domain.OrderCreated)
	rule.Message = message
	return rule
}

// render fails the test if the rule falls back to the built-in message.
func render(t *testing.T, rule domain.Rule, event domain.Event, shop domain.Locale) domain.Message {
	t.Helper()
	message, fallback := mustCompile(t, rule, shop).Render(event, domain.Matched)
	if !fallback.IsZero() {
		t.Errorf("%+v fell back: %s", rule.Message, fallback)
	}
	return message
}
