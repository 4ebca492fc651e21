package domain_test

import (
	"strconv"
	"testing"
	"time"

	"notify/domain"
)

func TestNamesFallBackAndTellTwinsApart(t *testing.T) {
	before := domain.Shop{ID: "s", Destinations: []domain.Destination{{ID: "slack", Name: "Склад"}, {ID: "sales", Name: "Sales"}}}
	shop := before.Reconfigured(domain.Shop{ID: "s", Rules: []domain.Rule{
		{ID: "plain"}, {ID: "mine", Template: "refund"},
		{ID: "big-order", Template: "big-order"}, {ID: "big-order-2", Template: "big-order"}, {ID: "eur", Template: "big-order"},
		{ID: "keramo", Template: "supplier", Params: map[string]string{"supplier": "Keramo"}},
		{ID: "supplier", Template: "supplier", Params: map[string]string{"supplier": "Acme", "after": "48h"}},
		{ID: "stuck", Template: "stuck", Params: map[string]string{"status": "Nová", "after": "48h"}},
		{ID: "stuck-2", Template: "stuck", Params: map[string]string{"status": "Nová", "after": "7d"}},
		{ID: "refund", Name: "<refund>"},
		{ID: "darky", Name: "Dárky"}, {ID: "darky-2", Name: " Dárky "},
	}}, domain.Types{}, time.Time{})
	names := shop.Names().WithGallery(func(template string) string { return "<" + template + ">" })
	for id, want := range map[string]string{
		"plain": "plain", "mine": "<refund>", "big-order": "<big-order>", "big-order-2": "<big-order> 2", "eur": "<big-order> (eur)",
		"keramo": "<supplier> (Keramo)", "supplier": "<supplier> (Acme)", "stuck": "<stuck>", "stuck-2": "<stuck> 2", "refund": "<refund> (refund)",
		"darky": "Dárky", "darky-2": "Dárky 2", "unknown": "unknown", "sales": "sales",
	} {
		if got := names.Of(domain.PartRule, id); got != want {
			t.Errorf("the rule %s is called %q, want %q", id, got, want)
		}
	}
	for name, want := range map[string]string{"sales": "sales", "Офис": "slack-2", "Nový sklad": "novy-sklad"} {
		if got := names.NewID(domain.PartDestination, name, "slack"); got != want {
			t.Errorf("%q gets the id %q, want %q", name, got, want)
		}
	}
}

func BenchmarkNames(b *testing.B) {
	for _, size := range []int{2, domain.MaxDestinations} {
		var shop domain.Shop
		for i := range size {
			shop.Destinations = append(shop.Destinations, domain.Destination{ID: strconv.Itoa(i), Name: "Sklad " + strconv.Itoa(i)})
		}
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			for b.Loop() {
				shop.Names().Of(domain.PartDestination, "1")
			}
		})
	}
}
