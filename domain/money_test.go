package domain_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/bojanz/currency"

	"notify/domain"
)

func TestAnyCurrencyIsWrittenStoredAndCounted(t *testing.T) {
	english := currency.NewFormatter(currency.NewLocale("en"))
	for _, c := range []struct{ amount, code, written, minor, doubled string }{
		{"1210.50", "czk", "CZK\u00a01,210.50", "121050 2", "2421.00 CZK"},
		{"5000.00", "JPY", "¥5,000", "5000 0", "10000.00 JPY"},
		{"1250000", "IRT", "IRT\u00a01,250,000", "125000000 2", "2500000 IRT"},
		{"0.00000012", "BTC", "BTC\u00a00.00000012", "12 8", "0.00000024 BTC"},
		{"-12.500", "usdt", "-USDT\u00a012.5", "-1250 2", "-25.000 USDT"},
	} {
		money, err := domain.ParseMoney(c.amount, c.code)
		if err != nil {
			t.Fatal(err)
		}
		var read domain.Money
		if stored, err := json.Marshal(money); err != nil || json.Unmarshal(stored, &read) != nil || !read.Equal(*money) {
			t.Errorf("%v was stored as %s and read as %v", money, stored, read)
		}
		units, places := read.MinorUnits()
		got := [...]string{read.Format(english), fmt.Sprint(units, places), domain.Totals{}.Add(money).Add(&read)[0].String()}
		if want := [...]string{c.written, c.minor, c.doubled}; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestACurrencysCodeIsHarmless(t *testing.T) {
	for _, code := range []string{"", "<b>", "@everyone", "evil.example", "=1+1", "-A", "A B", "EUR\n", "203", "AAAAAAAAAAAAAAAAAAAAA"} {
		if money, err := domain.ParseMoney("1", code); err == nil {
			t.Errorf("%q gave %v", code, money)
		}
	}
}
