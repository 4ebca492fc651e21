package agovena_test

import (
	"fmt"
	"strings"
	"testing"

	"notify/adapters/source/sourcetest"
	"notify/domain"
)

func TestAnOddMemberCostsOnlyItself(t *testing.T) {
	r := receiver()
	r.ToleratesOddMembers(t, sourcetest.Sample{Request: r.Sale(1), Strict: []string{"type", "data.order_id", "data.total", "data.currency"}})
	for event, id := range map[string]string{"payment.recorded": "payment_id", "refund.recorded": "refund_id", "credit_note.issued": "credit_note_id"} {
		r.ToleratesOddMembers(t, sourcetest.Sample{
			Request: r.Signed(envelope(event, `"`+id+`":3,"invoice_id":6,"order_id":7,"status":"paid","amount":1200,"currency":"EUR"`)),
			Strict:  []string{"type", "data." + id, "data.amount", "data.currency"},
		})
	}
	r.Unreadable(t, r.Signed(envelope("order.paid", `"order_id":7,"total":false,"currency":"EUR"`)), "minor units")
}

func TestAmountsHaveTheShopsOwnPrecision(t *testing.T) {
	r := receiver()
	r.Source.Settings["precision"] = domain.Value{PerCurrency: map[string]int{"HUF": 0, "BTC": 6}}
	for code, c := range map[string]struct{ sent, want string }{
		"JPY": {"500000", "5000"}, "KWD": {"1250", "12.5"}, "huf": {"12990", "12990"}, "BTC": {"1250", "0.00125"}, "IRT": {"100", "1"},
	} {
		signal := r.Signal(t, r.Signed(envelope("order.paid", fmt.Sprintf(`"order_id":7,"total":%s,"currency":%q`, c.sent, code))))
		sourcetest.Same(t, sourcetest.Money(t, c.want, code), signal.Detail.Amount())
	}
}

func TestABadPrecisionIsRefused(t *testing.T) {
	r := receiver()
	for _, c := range []struct {
		code   string
		places int
		want   string
	}{{"HUF", 7, "from 0 to 6"}, {"HUF", -1, "from 0 to 6"}, {"Kč", 0, "not a currency's code"}, {"", 0, "not a currency's code"}} {
		r.Source.Settings["precision"] = domain.Value{PerCurrency: map[string]int{c.code: c.places, "EUR": 6}}
		if problems := r.Adapter.Check(r.Source); len(problems) != 1 || !strings.Contains(problems[0].Reason.String(), c.want) {
			t.Errorf("%+v gave %v", c, problems)
		}
	}
}
