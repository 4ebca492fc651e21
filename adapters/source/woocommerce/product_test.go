package woocommerce_test

import (
	"testing"

	"notify/adapters/source/sourcetest"
	"notify/domain"
)

func TestAProductsLevelFollowsFromHowItsStockIsKept(t *testing.T) {
	r := receiver()
	for members, want := range map[string]domain.StockLevel{
		`"manage_stock":true,"stock_quantity":3,"low_stock_amount":null`:                   domain.LevelAmple,
		`"manage_stock":true,"stock_quantity":2,"low_stock_amount":""`:                     domain.LevelLow,
		`"manage_stock":true,"stock_quantity":2,"low_stock_amount":0`:                      domain.LevelAmple,
		`"manage_stock":true,"stock_quantity":4.5,"low_stock_amount":"5"`:                  domain.LevelLow,
		`"manage_stock":true,"stock_quantity":-2,"stock_status":"onbackorder"`:             domain.LevelSoldOut,
		`"manage_stock":true,"stock_quantity":null,"stock_status":"instock"`:               domain.LevelAmple,
		`"manage_stock":false,"stock_quantity":0,"stock_status":"instock","brands":7`:      domain.LevelAmple,
		`"manage_stock":false,"stock_quantity":null,"stock_status":"outofstock"`:           domain.LevelSoldOut,
		`"manage_stock":"parent","stock_quantity":0,"stock_status":"outofstock"`:           "",
		`"manage_stock":false,"type":"variable","stock_status":"outofstock"`:               "",
		`"manage_stock":true,"stock_quantity":0,"stock_status":"instock","status":"draft"`: "",
	} {
		signals, err := r.Translate(t, r.Signed(`{"id":1,"name":"Káva",`+members+"}", topic, "product.updated"))
		sourcetest.Must(t, err)
		var got domain.StockLevel
		if last := signals[len(signals)-1]; last.Measured {
			got = last.Detail.Stock.Level()
		}
		if got != want {
			t.Errorf("%s gave the level %q, want %q", members, got, want)
		}
	}
}

func TestOnlyAProductsOrACustomersOwnBodyRaisesItsEvent(t *testing.T) {
	r := receiver()
	for _, name := range []string{"product.created", "product.updated", "customer.created", "order.listed_in_bin", "review.listed"} {
		sourcetest.Same(t, nil, r.Signal(t, r.Sale(1).With(topic, name)).Events)
	}
	r.Raises(t, r.Signed(`{"id":2,"parent_id":1,"type":"variation","name":"Káva - 1 kg"}`, topic, "product.created"))
	edited := `{"id":1,"name":"Káva","date_created_gmt":"2025-03-14T09:30:00","date_modified_gmt":"2026-03-14T09:30:00"}`
	r.Raises(t, r.Signed(edited, topic, "product.created"), domain.ProductUpdated)
	r.Raises(t, r.Signed(edited, topic, "product.updated"))
}
