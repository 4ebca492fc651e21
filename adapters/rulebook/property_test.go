package rulebook

import (
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"notify/adapters/rulebook/liquid"
	"notify/adapters/rulebook/value"
	"notify/domain"
)

// grammar maps a symbol to what it may become. The first choice of each ends the recursion.
type grammar map[string][]string

func (g grammar) generate(random *rand.Rand, symbol string, depth int) string {
	choices, known := g[symbol]
	if !known {
		return symbol
	}
	choice := choices[0]
	if depth > 0 {
		choice = choices[random.IntN(len(choices))]
	}
	words := strings.Fields(choice)
	for i, word := range words {
		words[i] = g.generate(random, word, depth-1)
	}
	return strings.Join(words, " ")
}

func choices(text string) []string { return strings.Split(text, ";") }

var conditions = grammar{
	"B": choices(`order.paid;N OP N;T == T;T contains T;T in [ T , T ];( B && B );( B || B );!( B );any( L , B );all( L , .total > N );` +
		`N == nil;N < N < N;T matches "a+";N in map( L , N );one( L , .name endsWith T );order.created_at OP event.at;ANY OP ANY`),
	"N": choices(`order.total;0;-1.5;999999999999999999;refund.amount;( N + N );( N * N );( N / N );( N % N );len( T );len( L );round( N , N );` +
		`min( N , N );sum( L , .total );sum(map( L , N ));count( L , B );L [ N ].quantity;( N ?? N );( B ? N : N );hour(order.created_at);abs( ANY )`),
	"T":   choices(`order.note;"";"ž";refund.reason;lower( T );L [ N ].name;( T ?? T );map( L , T )[ N ]`),
	"L":   choices(`order.items;filter( L , B );map( L , L )[ N ]`),
	"OP":  choices(`==;!=;<;>=`),
	"ANY": choices(`nil;B;N;T;L;order;#;[ ANY ];{a: ANY };ANY ANY`),
}

var messages = grammar{
	"S": choices(`x;S S;{{ E }};**{{ V }}**;{% if C %} S {% else %} S {% endif %};{%- unless C -%} S {% endunless %};{% assign a = E %};` +
		`{% capture a %} S {% endcapture %};{% for b in E limit: V %} S {% cycle V , V %}{% endfor %};{% for a in (1..3) %} S {% break %}{% endfor %};` +
		`{% case V %}{% when V , V %} S {% endcase %};{% assign a = E %}{{ a }}`),
	"C": choices(`a;E;V == V;V > V;V contains V;C and C;C or C`),
	"E": choices(`V;E | F;E | F : V;E | F : V , V;a | F;a | F : a;a | F : a , a`),
	"V": choices(`a;a;a.size;a.first;a.name;a [ V ];0;-2;2.5;999999999;"";"name";"total";"%-9B %";nil;true;order.total;order.note;order.items;order.created_at;` +
		`refund.amount;( V .. V );( E );order.customer`),
	"F": liquid.FilterNames(),
}

// mutate drops, doubles or replaces a byte now and then.
func mutate(random *rand.Rand, source string) string {
	if random.IntN(4) > 0 {
		return source
	}
	at := random.IntN(len(source))
	return source[:at] + []string{"", source[at:], "\xff", "%", "{", `"`, "(", "."}[random.IntN(8)] + source[at+1:]
}

func awkwardEvents(t testing.TB) []domain.Event {
	return []domain.Event{
		order(t, nil),
		order(t, func(o *domain.Order) {
			*o = domain.Order{Note: hostile + "\xff", Items: []domain.Item{{}, {Quantity: "x", Total: money(t, "-0.001", "JPY")}, {Total: &domain.Money{}}}}
		}),
		withoutDetail(order(t, nil)),
		book.Sample(domain.RefundRecorded, czech),
	}
}

// survives reports whether the rule was accepted, and checks that it then gives a sound result for every event.
func survives(t *testing.T, when, body string, awkward []domain.Event) bool {
	rule := on(domain.OrderCreated, domain.RefundRecorded)
	rule.When, rule.Message.Body = when, body
	compiled, problems := book.Compile(rule, czech)
	if problems != nil {
		return false
	}
	for _, event := range awkward {
		evaluation := compiled.Evaluate(event)
		message, fallback := compiled.Render(event, evaluation.Result)
		if evaluation.Why.IsZero() || strings.Contains(evaluation.Why.String()+fallback.String(), value.ErrInternal.Error()) {
			t.Fatalf("when %q, body %q: %+v, %s", when, body, evaluation, fallback)
		}
		if message.Title == "" || !utf8.ValidString(message.Title) || strings.Contains(message.Body, "<XL>") && !strings.Contains(body, "<XL>") {
			t.Fatalf("body %q gave %+v", body, message)
		}
	}
	return true
}

func TestNoConditionOrMessagePanics(t *testing.T) {
	const rounds = 2500
	random, awkward := rand.New(rand.NewPCG(5, 2026)), awkwardEvents(t)
	var goodConditions, goodMessages int
	for range rounds {
		if survives(t, mutate(random, conditions.generate(random, "B", 5)), "", awkward) {
			goodConditions++
		}
		// Setting `a` to two kinds of value turns its checks off, so that every filter meets every value.
		start := messages.generate(random, "V", 1)
		if survives(t, "", "{% assign a = nil %}{% assign a = "+start+" %}"+mutate(random, messages.generate(random, "S", 4)), awkward) {
			goodMessages++
		}
	}
	if goodConditions < rounds/4 || goodMessages < rounds/4 {
		t.Errorf("only %d conditions and %d messages were accepted, so little was run", goodConditions, goodMessages)
	}
}

func FuzzRule(f *testing.F) {
	f.Add(`order.total >= 5.5 && any(order.items, lower(.name) contains "a")`, `{% for a in order.items limit: 2 %}{{ a.total | times: 2 | money }}{% endfor %}`)
	f.Add(`(refund.amount ?? 1) / 3 in [1, 2]`, `{% capture a %}*{{ order.note | slice: 1, 4 }}*{% endcapture %}{{ a | split: "" | sort | join }}`)
	awkward := awkwardEvents(f)
	f.Fuzz(func(t *testing.T, when, body string) {
		survives(t, when, "", awkward)
		survives(t, "", body, awkward)
	})
}

func TestRulesAreSafeToShare(t *testing.T) {
	fresh := New()
	rule, event := domain.Rule{Template: "unpaid-order"}, order(t, nil)
	want := render(t, rule, event, czech)
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			compiled, _ := fresh.Compile(rule, czech)
			if got, _ := compiled.Render(event, compiled.Evaluate(event).Result); got.Title != want.Title || got.Body != want.Body {
				t.Errorf("got %+v", got)
			}
		})
	}
	group.Wait()
}
