package shopify_test

import (
	"fmt"
	"strings"
	"testing"

	"notify/adapters/source/inbound"
	"notify/adapters/source/sourcetest"
)

const (
	removedMugs = `{"created_at":"2026-03-14T09:31:00Z","transactions":[],"refund_line_items":[{"line_item_id":2,"quantity":3,"subtotal":30.0,"total_tax":5.0}]}`
	removedMug  = `{"created_at":"2026-03-14T09:31:00Z","transactions":[],"refund_line_items":[{"line_item_id":2,"quantity":1,"subtotal":10.0,"total_tax":1.67}]}`
	refundedTea = `{"transactions":[{"kind":"refund"}],"refund_line_items":[{"line_item_id":1,"quantity":1,"subtotal":20.0}]}`
	restocked   = `{"created_at":"2026-03-14T09:59:59Z","transactions":[],"refund_line_items":[{"line_item_id":1,"quantity":1,"subtotal":20.0}]}`
	cancelledAt = `"cancelled_at":"2026-03-14T10:00:00Z"`
)

// edited is an order of 50.00, for a tea and three mugs, of which so much is left.
func edited(total string, teas, mugs int, members ...string) string {
	return strings.Join(append(members, fmt.Sprintf(`"total_price":"50.00","current_total_price":%q,"line_items":[`+
		`{"id":1,"name":"Tea","price":"20.00","quantity":1,"current_quantity":%d},`+
		`{"id":2,"name":"Mug","price":"11.00","quantity":3,"current_quantity":%d,"discount_allocations":[{"amount":"3.00"}]}]`, total, teas, mugs)), ",")
}

func TestAnEditLowersTheTotalAndARefundOrCancellationDoesNot(t *testing.T) {
	const whole, tea, fewer = "50.00: 1 Tea 20.00, 3 Mug 30.00,", "20.00: 1 Tea 20.00,", "40.00: 1 Tea 20.00, 2 Mug 20.00,"
	const refunded = `"financial_status":"partially_refunded"`
	refunds := func(listed ...string) string { return `"refunds":[` + strings.Join(listed, ",") + `]` }
	for name, c := range map[string]struct{ members, want string }{
		"a line removed":               {edited("20.00", 1, 0), tea},
		"a quantity lowered":           {edited("40.00", 1, 2, refunds(removedMug)), fewer},
		"no current total":             {edited("", 1, 0, refunds(removedMugs)), tea},
		"refunded":                     {edited("30.00", 0, 3, refunded, refunds(refundedTea)), whole},
		"refunded, and none listed":    {edited("30.00", 0, 3, refunded), whole},
		"a refund that is pending":     {edited("30.00", 0, 3, `"financial_status":"paid"`, refunds(refundedTea)), whole},
		"cancelled":                    {edited("0.00", 0, 0, cancelledAt, refunds(restocked)), whole},
		"edited, then refunded":        {edited("20.00", 0, 2, refunded, refunds(removedMug, refundedTea)), fewer},
		"edited, then cancelled":       {edited("0.00", 0, 0, cancelledAt, refunds(removedMugs, restocked)), tea},
		"edited long before":           {edited("0.00", 0, 0, cancelledAt, refunds(removedMugs)), tea},
		"edited, with tax to be added": {edited("0.00", 0, 0, cancelledAt, `"taxes_included":false`, refunds(removedMugs)), "15.00: 1 Tea 20.00,"},
	} {
		r := receiver()
		described := r.Signal(t, order(t, r, "orders/updated", 30, c.members)).Detail.Order
		got := described.Total.Number() + ":"
		for _, item := range described.Items {
			got += fmt.Sprintf(" %s %s %s,", item.Quantity, item.Name, item.Total.Number())
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAnOddMemberCostsOnlyItself(t *testing.T) {
	r := receiver()
	strict := []string{"id", "admin_graphql_api_id", "total_price", "currency", "financial_status"}
	for _, sample := range []sourcetest.Sample{
		{Request: r.Sale(1), Strict: strict},
		{Request: order(t, r, "orders/create", 1, edited("20.00", 1, 0, `"refunds":[`+removedMugs+`]`)), Strict: append(strict, "current_total_price", "refunds.0.transactions")},
		{
			Request: r.Signed(`{"id":5,"order_id":1,"note":"Broken","created_at":"2026-03-14T11:30:00+02:00","transactions":[`+
				`{"kind":"refund","status":"success","amount":"10.10","currency":"EUR","gateway":"bogus","test":true}]}`, topic, "refunds/create"),
			Strict: []string{"id", "order_id", "transactions.0.kind", "transactions.0.status", "transactions.0.amount", "transactions.0.currency"},
		},
	} {
		r.ToleratesOddMembers(t, sample)
		r.BoundsItsLists(t, sample)
	}
	r.LimitsItems(t, `{"name":"Tea"}`, inbound.MaxItems)
	sourcetest.Same(t, false, r.Signal(t, order(t, r, "orders/updated", 1, `"cancelled_at":0`)).Detail.Order.Cancelled)
}
