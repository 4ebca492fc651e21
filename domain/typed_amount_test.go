package domain

import (
	"strings"
	"testing"
)

func TestAmountsAreReadAsPeopleWriteThem(t *testing.T) {
	for want, spellings := range map[string][]string{
		"5000":              {"5000", " 5 000 ", "5000,-", "5000.-", "5.000,-", "5\u00a0000,–", "5'000", "5000,--"},
		"5000 CZK":          {"5000 Kč", "5000kc", "5 000,- Kč", "CZK 5000", "5000 czk", "5000,-Kč"},
		"5000.50":           {"5000,50", "5 000,50", "5\u202f000.50", "5.000,50", "5,000.50"},
		"5000.50 EUR":       {"€5,000.50", "5.000,50 €", "5 000,50 eur"},
		"1234567":           {"1.234.567", "1,234,567", "1 234 567"},
		"0.125":             {"0,125", "0.125"},
		"5000.125":          {"5000,125", "5 000,125"},
		"-3 USD":            {"-$3", "$-3", "−3 USD"},
		"amount.ambiguous":  {"5.000", "5,000", "12.500 Kč", "-1,250"},
		"amount.unreadable": {"", "Kč", "pět", "5 ks", "5 kr", "50 00", "1,2,3", "1.000.5", "5.000.50", "1e3", "--5", "€5 Kč", "5,50,-", strings.Repeat("9", 19)},
	} {
		for _, typed := range spellings {
			amount, err := ParseTypedAmount(typed)
			got := strings.TrimSpace(amount.Number + " " + amount.Currency)
			if err != nil {
				got = ReasonOf(err).Code
			}
			if got != want {
				t.Errorf("%q is read as %q, not %q", typed, got, want)
			}
		}
	}
}

func TestCurrenciesAreReadByCodeOrSign(t *testing.T) {
	for typed, want := range map[string]string{
		"Kč": "CZK", "kc": "CZK", "czk": "CZK", "€": "EUR", "zł": "PLN", "IRT": "IRT", "euros": "", "kr": "", "": "",
	} {
		if code, ok := ParseCurrency(typed); ok != (want != "") || ok && code != want {
			t.Errorf("%q is read as %q (%t), not %q", typed, code, ok, want)
		}
	}
}
