package domain_test

import (
	"testing"

	"notify/domain"
)

func TestAStatusIsShownUnlessAMarkSaysTheSame(t *testing.T) {
	first := domain.Event{Name: domain.OrderCreated, Detail: domain.Detail{Order: &domain.Order{Status: "pending"}}}
	for _, c := range []struct {
		now  domain.Order
		want domain.OrderMarks
	}{
		{domain.Order{Status: "pending"}, domain.OrderMarks{}},
		{domain.Order{Status: "paid", Paid: new(true)}, domain.OrderMarks{Paid: true}},
		{domain.Order{Status: "partially_refunded"}, domain.OrderMarks{Status: "partially_refunded"}},
		{domain.Order{Status: "refunded"}, domain.OrderMarks{Refunded: true}},
		{domain.Order{Status: "cancelled", Cancelled: true}, domain.OrderMarks{Cancelled: true}},
		{domain.Order{Status: "Nevyzvednuto", Cancelled: true}, domain.OrderMarks{Cancelled: true, Status: "Nevyzvednuto"}},
	} {
		if got := (domain.OrderHistory{Order: c.now}).Marks(first); got != c.want {
			t.Errorf("%s: marks = %+v, want %+v", c.now.Status, got, c.want)
		}
	}
}
