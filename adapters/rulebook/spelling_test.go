package rulebook

import (
	"testing"

	"notify/domain"
)

func TestConditionsCanIgnoreHowAThingIsSpelt(t *testing.T) {
	event := order(t, func(o *domain.Order) { o.PaymentMethod, o.ShippingMethod = " Dobírka\u00a0 GLS", "Przesyłka" })
	for when, want := range map[string]domain.Result{
		`fold(order.payment_method) == fold("dobirka gls")`:    domain.Matched,
		`fold(order.payment_method) contains fold("DOBÍRKA")`:  domain.Matched,
		`fold(order.shipping_method) in ["przesylka", "ppl"]`:  domain.Matched,
		`order.payment_method contains "dobirka"`:              domain.NotMatched,
		`order.currency == "Kč" && "czk" == order.currency`:    domain.Matched,
		`order.currency in ["€", "kc"]`:                        domain.Matched,
		`order.currency != "Kč" || order.currency == "€"`:      domain.NotMatched,
		`order.currency not in ["Kč"]`:                         domain.NotMatched,
		`all(order.items, currency(.total) == "Kč")`:           domain.Matched,
		`currency(order.total) == "EUR" && order.total >= 200`: domain.NotMatched,
	} {
		if got := evaluate(t, when, event); got.Result != want {
			t.Errorf("%s: %+v", when, got)
		}
	}
}
