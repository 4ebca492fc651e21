package rulebook

import (
	"testing"

	"notify/domain"
)

var benchmarkRules = []struct {
	name string
	rule domain.Rule
}{
	{"plain", on(domain.OrderCreated)},
	{"template", domain.Rule{Template: "big-order", Params: params{"threshold": "1000"}}},
	{"own", domain.Rule{
		Events: events{domain.OrderCreated}, When: `order.total >= 1000 && order.currency == "CZK"`,
		Message: domain.MessageTemplate{Title: "Big order {{ order.number }}", Body: "**{{ order.customer.name }}** spent {{ order.total | money }}"},
	}},
}

func benchmark(b *testing.B, prepare func(domain.Rule) func()) {
	for _, c := range benchmarkRules {
		b.Run(c.name, func(b *testing.B) {
			run := prepare(c.rule)
			b.ReportAllocs()
			for b.Loop() {
				run()
			}
		})
	}
}

func BenchmarkCompile(b *testing.B) {
	loaded := book
	benchmark(b, func(rule domain.Rule) func() { return func() { _, _ = loaded.Compile(rule, czech) } })
}

func BenchmarkEvaluate(b *testing.B) {
	benchmark(b, func(rule domain.Rule) func() {
		compiled, event := mustCompile(b, rule, czech), order(b, nil)
		return func() { compiled.Evaluate(event) }
	})
}

func BenchmarkRender(b *testing.B) {
	benchmark(b, func(rule domain.Rule) func() {
		compiled, event := mustCompile(b, rule, czech), order(b, nil)
		return func() { _, _ = compiled.Render(event, domain.Matched) }
	})
}
