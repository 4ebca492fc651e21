package rulebook

import (
	"strings"
	"testing"
	"time"

	"notify/domain"
)

func TestABigOrderIsBigInItsOwnCurrency(t *testing.T) {
	for _, c := range []struct {
		threshold, amount, currency string
		want                        domain.Result
	}{
		{"", "4000", "EUR", domain.Matched},
		{"", "199.99", "EUR", domain.NotMatched},
		{"", "4000", "CZK", domain.NotMatched},
		{"", "5000", "CZK", domain.Matched},
		{"", "12990", "HUF", domain.NotMatched},
		{"", "5000", "STN", domain.Matched},
		{"5000", "4000", "EUR", domain.NotMatched},
		{"5000", "12990", "HUF", domain.Matched},
	} {
		rule := mustCompile(t, domain.Rule{Template: "big-order", Params: map[string]string{"threshold": c.threshold}}, shopIn(domain.English))
		event := order(t, func(o *domain.Order) { o.Total, o.Currency = money(t, c.amount, c.currency), c.currency })
		if got := rule.Evaluate(event); got.Result != c.want {
			t.Errorf("%+v: %+v", c, got)
		}
	}
}

func TestAReadyRuleClaimsNothingThatItCouldNotEvaluate(t *testing.T) {
	rule := mustCompile(t, domain.Rule{Template: "big-order"}, shopIn(domain.English))
	event := order(t, func(o *domain.Order) { o.Total = nil })
	message, _ := rule.Render(event, rule.Evaluate(event).Result)
	if !strings.HasPrefix(message.Title, "New order") || !strings.Contains(message.Body, "could not be judged") {
		t.Errorf("%+v", message)
	}
}

func TestAReminderSaysHowLongItHasReallyBeen(t *testing.T) {
	for _, c := range []struct {
		wait, elapsed time.Duration
		want          string
	}{
		{3 * time.Second, 4 * time.Second, "3 seconds"},
		{90 * time.Minute, 90*time.Minute + time.Second, "90 minutes"},
		{6 * time.Hour, 15*time.Hour + 50*time.Minute, "15 hours"},
		{60 * time.Hour, 61 * time.Hour, "60 hours"},
		{3 * domain.Day, 10*domain.Day - time.Hour, "9 days"},
	} {
		rule := mustCompile(t, domain.Rule{Template: "unpaid-order", Wait: c.wait}, shopIn(domain.English))
		message, _ := rule.After(c.elapsed).Render(order(t, func(*domain.Order) {}), domain.Matched)
		if !strings.HasSuffix(strings.ReplaceAll(message.Title, "\u00a0", " "), "after "+c.want) {
			t.Errorf("%+v: %s", c, message.Title)
		}
	}
}

func TestAWaitDoesNotAnnounceWhatWasUndone(t *testing.T) {
	shop := shopIn(domain.English)
	for name, undoing := range map[domain.EventName]domain.EventName{
		domain.OrderPaid: domain.OrderCreated, domain.OrderCancelled: domain.OrderCreated,
		domain.StockLow: domain.StockReplenished, domain.StockSoldOut: domain.StockLow, domain.StockReplenished: domain.StockSoldOut,
	} {
		rule := mustCompile(t, domain.Rule{Events: []domain.EventName{name}, Wait: time.Hour}, shop).After(time.Hour)
		event := book.Sample(name, shop)
		holding := rule.Evaluate(event).Result
		event.Detail = book.Sample(undoing, shop).Detail
		if undone := rule.Evaluate(event).Result; holding != domain.Matched || undone != domain.NotMatched {
			t.Errorf("%s: %s while it holds, %s once undone", name, holding, undone)
		}
	}
}

func TestOrderMessagesShowWhatIsToBePaidAndCountUnlistedItems(t *testing.T) {
	shop := shopIn(domain.English)
	event := order(t, func(o *domain.Order) {
		enlarge(o, 60, 0)
		o.ToPay, o.MoreItems = money(t, "1211", "CZK"), 100
	})
	for _, template := range []string{"new-order", "big-order", "unpaid-order"} {
		message := render(t, domain.Rule{Template: template}, event, shop)
		if field := message.Fields[1]; field.Name != "To pay" || !strings.Contains(field.Value, "1,211.00") || !strings.Contains(message.Body, "110 more") {
			t.Errorf("%s: %+v", template, message)
		}
	}
}

func TestEveryShipmentStatusHasWordsOfItsOwn(t *testing.T) {
	statuses := strings.Fields(`requested request_failed created in_transit ready_for_pickup delivered failed
		carrier_issue back_transit returned canceled cancel_requested closed deleted`)
	for _, language := range domain.Languages() {
		seen := map[string]bool{}
		for _, status := range statuses {
			event := book.Sample(domain.ShipmentUpdated, shopIn(language))
			event.Detail.Shipment.Status = status
			words := render(t, on(domain.ShipmentUpdated), event, shopIn(language)).Fields[0].Value
			if words == status || seen[words] {
				t.Errorf("%s in %s is %q", status, language, words)
			}
			seen[words] = true
		}
	}
}

func TestAShopsOwnDigitsAreNotRoundedAway(t *testing.T) {
	for _, c := range []struct{ amount, code, filters, want string }{
		{"5000.50", "JPY", "", "¥5,000.50"},
		{"5000.00", "JPY", "", "¥5,000"},
		{"1999.50", "JPY", "| plus: 1", "¥2,000.50"},
		{"0.125", "EUR", "", "€0.125"},
		{"10.1000", "EUR", "", "€10.10"},
		{"10", "EUR", "| divided_by: 3 | plus: 1", "€4.33"},
	} {
		event := order(t, func(o *domain.Order) { o.Total = money(t, c.amount, c.code) })
		if got := plain(t, "{{ order.total "+c.filters+" | money }}", event, domain.English); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestAVendorsCodesAreWordedButAShopsOwnNamesStay(t *testing.T) {
	event := order(t, func(o *domain.Order) { o.Status, o.PreviousStatus = "on-hold", "U dodavatele" })
	event.Name = domain.OrderStatusChanged
	for language, want := range map[domain.Language]string{domain.Czech: "pozastaveno", domain.Slovak: "pozastavené", domain.English: "on-hold"} {
		message := render(t, on(event.Name), event, shopIn(language))
		if !strings.HasSuffix(message.Title, want) || message.Fields[0].Value != "U dodavatele" {
			t.Errorf("%s: %+v", language, message)
		}
	}
	if got := plain(t, "{{ order.status }}", event, domain.Czech); got != "on-hold" {
		t.Errorf("the variable is %q", got)
	}
}
