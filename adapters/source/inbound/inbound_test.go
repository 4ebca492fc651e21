package inbound_test

import (
	"fmt"
	"testing"
	"time"

	"notify/adapters/source/inbound"
)

func TestMinorUnitsBecomeExactAmounts(t *testing.T) {
	for _, c := range []struct {
		minor    inbound.Text
		code     string
		exponent int
		want     string
	}{
		{"1200", "EUR", 2, "12.00 EUR"},
		{"5", "EUR", 2, "0.05 EUR"},
		{"-5", "KWD", 3, "-0.005 KWD"},
		{"0", "JPY", 0, "0 JPY"},
		{"900719925474099301", "CZK", 2, "9007199254740993.01 CZK"},
		{"", "EUR", 2, "<nil>"},
		{"100", "", 2, "<nil>"},
		{"100", "BTC", 6, "0.000100 BTC"},
	} {
		if got, err := c.minor.MinorMoney(c.code, c.exponent); err != nil || fmt.Sprint(got) != c.want {
			t.Errorf("%+v gave %v, %v", c, got, err)
		}
	}
	for _, minor := range []inbound.Text{"12.5", "1e3", "NaN", "1 200", "1234567890123456789"} {
		if got, err := minor.MinorMoney("EUR", 2); err == nil {
			t.Errorf("%q gave %v", minor, got)
		}
	}
}

func TestOnlyDigitsMakeATimestamp(t *testing.T) {
	now := time.Unix(1700000000, 999_000_000)
	for timestamp, want := range map[string]bool{
		"1700000000": true, "1699999700": true, "1700000300": true, "1699999699": false, "1700000301": false,
		"": false, "+1700000000": false, "1700000000.0": false, "1_700_000_000": false, "1700000000000": false, "18446744075409551616": false,
	} {
		if got := inbound.Fresh(timestamp, now); got != want {
			t.Errorf("%q is fresh: %t", timestamp, got)
		}
	}
}

func TestHostsAreNormalisedOrRefused(t *testing.T) {
	for text, want := range map[string]string{
		"Shop.Example.com": "shop.example.com", "https://shop.example.com:8443/store/": "shop.example.com", "http://kávy.example/": "kávy.example",
		"": "", "https://shop.example.com@other.example/": "", "a b.example": "", "https://": "", "a..example": "", "javascript:alert(1)": "",
	} {
		if got := inbound.Host(text); got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

func TestMaskingHidesCredentialsAndNothingElse(t *testing.T) {
	masker := inbound.NewMasker("order_status_url")
	for body, want := range map[string]string{
		`{"order_status_url" : "a\"b\\", "id":820982911946154508}`: `{"order_status_url" : "[secret]", "id":820982911946154508}`,
		`{"a":{"Client_Secret":"x"},"token":null,"password":""}`:   `{"a":{"Client_Secret":"[secret]"},"token":null,"password":""}`,
		`{"order_status_url":"cut off`:                             `{"order_status_url":"[secret]`,
		`<order-status-url>x</order-status-url><id>1</id>`:         `<order-status-url>[secret]</order-status-url><id>1</id>`,
		`{"value":"pi_3Q_secret_x9","link":"/?key=wc_order_x9"}`:   `{"value":"[secret]","link":"/?key=[secret]"}`,
		`{"value":"a\npi_3Q_secret_x9"}`:                           `{"value":"a\n[secret]"}`,
		`{"key":"_wc_order_attribution","note":"my secret"}`:       `{"key":"_wc_order_attribution","note":"my secret"}`,
	} {
		if got := string(masker.Mask([]byte(body))); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
