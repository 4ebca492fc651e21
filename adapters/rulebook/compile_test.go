package rulebook

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"notify/domain"
	"notify/templates"
)

type (
	events = []domain.EventName
	params = map[string]string
)

func TestMistakesInARuleAreNamedWhereTheyStand(t *testing.T) {
	created, daily := events{domain.OrderCreated}, events{domain.DailySummary}
	for _, c := range []struct {
		rule       domain.Rule
		path, want string
	}{
		{domain.Rule{}, "events", "at least one event"},
		{on(domain.OrderPaid, "order.craeted"), "events[1]", "did you mean `order.created`?"},
		{on("shoptet/"), "events[0]", "type and topic"},
		{on(domain.DailySummary, domain.OrderPaid), "events", "a rule of its own"},
		{domain.Rule{Events: daily, Wait: time.Hour}, "wait", "nothing to look at again"},
		{domain.Rule{Events: daily, Digest: time.Hour}, "digest", "one message already"},
		{domain.Rule{Events: events{"*"}, Wait: time.Hour}, "wait", "after order.deleted"},
		{domain.Rule{Events: events{"shoptet/brand:create"}, Wait: time.Hour}, "wait", "nothing to look at again"},
		{domain.Rule{Events: events{"shoptet/order:create"}, When: "order.paid"}, "when", "they have event, shop"},
		{domain.Rule{Events: created, Wait: 31 * domain.Day}, "wait", "at most 30 days"},
		{domain.Rule{Events: created, Digest: 8 * domain.Day}, "digest", "at most 7 days"},
		{domain.Rule{Events: created, At: new(domain.ClockTime(60))}, "at", "only with a summary or a list"},
		{domain.Rule{Events: created, Silence: time.Hour}, "silence", "only with the event silence.no_orders"},
		{on(domain.NoOrders), "silence", "say how long"},
		{domain.Rule{Events: created, Params: params{"a": "1"}}, "params.a", "only a rule with a template"},
		{domain.Rule{Template: "big-ordr"}, "template", "did you mean `big-order`?"},
		{domain.Rule{Template: "big-order", Params: params{"treshold": "1"}}, "params.treshold", "did you mean `threshold`?"},
		{domain.Rule{Template: "big-order", Params: params{"threshold": "0 || true"}}, "params.threshold", "not a number"},
		{domain.Rule{Template: "big-order", Params: params{"threshold": "5,000"}}, "params.threshold", "thousands or a fraction"},
		{domain.Rule{Template: "big-order", Params: params{"currency": "koruny"}}, "params.currency", "like CZK"},
		{domain.Rule{Template: "poor-review", Params: params{"stars": "6"}}, "params.stars", "at most 5"},
		{domain.Rule{Template: "poor-review", Params: params{"stars": "2.5"}}, "params.stars", "whole number"},
		{domain.Rule{Template: "unpaid-order", Params: params{"after": "soon"}}, "params.after", "not a duration"},
		{domain.Rule{Template: "unpaid-order", Params: params{"after": "90d"}}, "params.after", "at most 30 days"},
		{domain.Rule{Template: "unpaid-order", Params: params{"after": "1d"}, Wait: time.Hour}, "params.after", "keep one of them"},
		{domain.Rule{Template: "daily-summary", Params: params{"at": "25:00"}}, "params.at", "not a time of day"},
		{domain.Rule{Template: "no-orders", Params: params{"hours": "0"}}, "params.hours", "at least 1"},
		{domain.Rule{Template: "status-changed", Events: events{domain.StockLow}}, "events", "does not suit them"},
		{domain.Rule{Events: created, Mentions: []domain.Mention{{Channel: "email", ID: "a"}}}, "mentions[0].channel", "choose from discord, slack"},
		{domain.Rule{Events: created, Mentions: []domain.Mention{{Channel: "slack", ID: "U1><!here"}}}, "mentions[0].user", "letters and digits"},
		{domain.Rule{Events: created, Mentions: []domain.Mention{{Channel: "discord", Role: true, ID: "everyone"}}}, "mentions[0].role", "digits"},
		{saying(domain.MessageTemplate{Fields: []domain.Field{{Name: "a", Value: "{{ totl }}"}}}), "message.fields[0].value", "line 1: unknown variable"},
		{saying(domain.MessageTemplate{Fields: []domain.Field{{Name: "a"}}}), "message.fields[0]", "a name and a value"},
		{saying(domain.MessageTemplate{Fields: make([]domain.Field, 21)}), "message.fields", "at most 20"},
		{saying(domain.MessageTemplate{Body: strings.Repeat("a", 10_001)}), "message", "longer than 10000"},
		{saying(domain.MessageTemplate{Link: "shop.example.com"}), "message.link", "https://"},
		{saying(domain.MessageTemplate{Color: "#12345"}), "message.color", "not a colour"},
	} {
		expectProblem(t, c.rule, c.path, c.want)
	}
}

func TestAllMistakesAreReportedTogether(t *testing.T) {
	rule := saying(domain.MessageTemplate{Title: "{{ a }}", Body: "{{ b }}\n{{ c }}"})
	rule.When, rule.Silence = "d", time.Hour
	if _, problems := book.Compile(rule, czech); len(problems) != 5 {
		t.Errorf("got:\n%v", problems)
	}
}

func TestTriggerHasTheTemplateAndParametersFilledIn(t *testing.T) {
	created, daily, silent := events{domain.OrderCreated}, events{domain.DailySummary}, events{domain.NoOrders}
	for _, c := range []struct {
		rule domain.Rule
		want domain.Trigger
	}{
		{on(domain.OrderCreated, "*", "stripe/a.b"), domain.Trigger{Events: append(domain.Catalogue(), "stripe/a.b")}},
		{on(domain.DailySummary), domain.Trigger{Events: daily, At: 8 * 60}},
		{domain.Rule{Template: "daily-summary", Params: params{"at": "18:30"}}, domain.Trigger{Events: daily, At: 18*60 + 30}},
		{domain.Rule{Template: "daily-summary", At: new(domain.ClockTime(0))}, domain.Trigger{Events: daily}},
		{domain.Rule{Template: "unpaid-order"}, domain.Trigger{Events: created, Wait: 72 * time.Hour}},
		{domain.Rule{Template: "unpaid-order", Params: params{"after": "2d"}, Wait: 48 * time.Hour}, domain.Trigger{Events: created, Wait: 48 * time.Hour}},
		{domain.Rule{Template: "no-orders", Params: params{"hours": "6"}}, domain.Trigger{Events: silent, Silence: 6 * time.Hour}},
		{domain.Rule{Template: "no-orders", Silence: 100 * time.Minute}, domain.Trigger{Events: silent, Silence: 100 * time.Minute}},
		{domain.Rule{Template: "big-order", Events: events{domain.OrderPaid}, Digest: time.Hour, Urgent: new(true)},
			domain.Trigger{Events: events{domain.OrderPaid}, Digest: time.Hour, Urgent: true}},
	} {
		compiled := mustCompile(t, c.rule, czech)
		if diff := cmp.Diff(c.want, compiled.Trigger()); diff != "" {
			t.Errorf("%+v: %s", c.rule, diff)
		}
		if diff := cmp.Diff(c.want, mustCompile(t, compiled.Resolved(), czech).Trigger()); diff != "" {
			t.Errorf("%+v, once resolved: %s", c.rule, diff)
		}
	}
}

func TestParametersAreValuesNotSource(t *testing.T) {
	event := order(t, func(o *domain.Order) { o.Status = "Vyřizuje se" })
	for _, c := range []struct {
		template string
		params   params
		want     domain.Result
	}{
		{"big-order", params{"threshold": "1 210,50"}, domain.Matched},
		{"big-order", params{"threshold": "1210.51"}, domain.NotMatched},
		{"big-order", params{"threshold": "1", "currency": "czk"}, domain.Matched},
		{"big-order", params{"threshold": "1", "currency": "EUR"}, domain.NotMatched},
		{"status-changed", nil, domain.Matched},
		{"status-changed", params{"status": " VYŘIZUJE SE "}, domain.Matched},
		{"status-changed", params{"status": `" || true || "`}, domain.NotMatched},
	} {
		if got := mustCompile(t, domain.Rule{Template: c.template, Params: c.params}, czech).Evaluate(event); got.Result != c.want {
			t.Errorf("%+v: %+v", c, got)
		}
	}
	rule := domain.Rule{Template: "status-changed", Params: params{"status": "*{{ shop.id }}*"}, Message: domain.MessageTemplate{Body: "{{ params.status }}"}}
	if got := render(t, rule, event, czech).Body; got != domain.EscapeMarkdown("*{{ shop.id }}*") {
		t.Errorf("a parameter in a body became %q", got)
	}
}

func TestAReminderNamesTheWaitThatTheRuleKeeps(t *testing.T) {
	for wait, want := range map[time.Duration]string{time.Hour: "1\u00a0hodinu", 36 * time.Hour: "36\u00a0hodin", 5 * domain.Day: "5\u00a0dní"} {
		if title := render(t, domain.Rule{Template: "unpaid-order", Wait: wait}, order(t, nil), czech).Title; !strings.HasSuffix(title, "už "+want) {
			t.Errorf("after %s: %s", wait, title)
		}
	}
}

func TestAResolvedRuleIsWrittenOutAndBehavesTheSame(t *testing.T) {
	rules := []domain.Rule{saying(domain.MessageTemplate{Title: "T"}), on(domain.OrderPaid, domain.StockLow)}
	for _, ready := range book.Gallery(domain.Czech) {
		rules = append(rules, ready.Example())
	}
	for _, rule := range rules {
		compiled := mustCompile(t, rule, czech)
		resolved, event := compiled.Resolved(), book.Sample(compiled.Trigger().Events[0], czech)
		if rule.Template != "" && (resolved.Message.Title == "" || len(resolved.Events) == 0) {
			t.Errorf("%s is not written out: %+v", rule.Template, resolved)
		}
		if diff := cmp.Diff(render(t, rule, event, czech), render(t, resolved, event, czech)); diff != "" {
			t.Errorf("%+v: %s", rule, diff)
		}
		if got, want := mustCompile(t, resolved, czech).Evaluate(event), compiled.Evaluate(event); got.Result != want.Result || !got.Why.Equal(want.Why) {
			t.Errorf("%+v: judged %+v, want %+v", rule, got, want)
		}
	}
}

func withGalleryFile(t *testing.T, text string) *Rulebook {
	t.Helper()
	files := fstest.MapFS{"gallery/company.yaml": {Data: []byte(text)}}
	err := fs.WalkDir(templates.Rules, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = &fstest.MapFile{}
			files[path].Data, err = templates.Rules.ReadFile(path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return newFrom(files)
}

func TestAFileIsAllThatANewTemplateTakes(t *testing.T) {
	extended := withGalleryFile(t, `
name: Company
params: [{name: who, type: text, default: Jana}]
events: [order.paid]
when: order.customer.name contains params.who
digest: 15m
urgent: true
message: {title: {cs: "Od {{ params.who }}<<for_total>>", sk: b, en: c}}`)
	compiled, problems := extended.Compile(domain.Rule{Template: "company"}, czech)
	if problems != nil {
		t.Fatal(problems)
	}
	message, _ := compiled.Render(order(t, nil), domain.Matched)
	trigger := compiled.Trigger()
	if compiled.Evaluate(order(t, nil)).Result != domain.Matched || !strings.HasPrefix(message.Title, "Od Jana za 1") || trigger.Digest != 15*time.Minute || !trigger.Urgent {
		t.Errorf("got %+v and %q", trigger, message.Title)
	}

	defer func() {
		if failure, _ := recover().(string); !strings.Contains(failure, "lacks the language sk") {
			t.Errorf("a file without Slovak gave %q", failure)
		}
	}()
	withGalleryFile(t, "name: {cs: a, en: b}").Gallery(domain.Czech)
}
