package vendors

import (
	"bytes"
	"encoding/json"
	"testing"
	"time"
)

func TestAFullSaleIsRepeatableAndDiffersFromTheNext(t *testing.T) {
	var tokens [2]string
	for i, items := range []int{1, 3} {
		sale := func() []byte { return Shopify{}.FullSale(int64(i), items, "secret", time.Unix(1e9, 0)).Body }
		var order struct {
			Token string
			Lines []struct{} `json:"line_items"`
		}
		if err := json.Unmarshal(sale(), &order); err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(sale(), sale()) || len(order.Lines) != items {
			t.Errorf("the order of %d items has %d, or is not repeatable", items, len(order.Lines))
		}
		t.Log(len(sale()), "bytes")
		tokens[i] = order.Token
	}
	if tokens[0] == tokens[1] {
		t.Error("two orders share a token")
	}
}
