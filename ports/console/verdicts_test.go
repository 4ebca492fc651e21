package console

import (
	"regexp"
	"testing"

	"notify/domain"
)

func wordingRequest(t *testing.T, language domain.Language) *request {
	t.Helper()
	return &request{
		Console: &Console{use: UseCases{Rulebook: newRulebook(t)}}, translator: translators[language],
		Shop: &domain.Shop{ID: "shop", Language: language},
	}
}

func TestNoReadyRulesVerdictShowsCode(t *testing.T) {
	code := regexp.MustCompile(`[a-z_]\.[a-z_]|[a-z]_[a-z]|[a-z]\(|[=!<>]=|&&|\|\||[#⟦` + "`]")
	for _, language := range domain.Languages() {
		r := wordingRequest(t, language)
		for _, ready := range r.use.Rulebook.Gallery(language) {
			// A parameter that is left empty often decides before the rest of the condition is looked at.
			filled := ready.Example().Params
			for _, param := range ready.Params {
				if param.Type == "text" && param.Default == "" {
					filled[param.Name] = "SK"
				}
			}
			judged := 0
			for _, params := range []map[string]string{ready.Example().Params, filled} {
				rule, problems := r.use.Rulebook.Compile(domain.Rule{Template: ready.ID, Params: params}, r.Shop.Locale())
				if len(problems) > 0 {
					continue
				}
				judged++
				sample := r.use.Rulebook.Sample(ready.Events[0], r.Shop.Locale())
				for _, event := range []domain.Event{sample, {Name: sample.Name}} {
					if why := r.why(rule.Evaluate(event).Why); code.MatchString(why) {
						t.Errorf("%s in %s: %s", ready.ID, language, why)
					}
				}
			}
			if judged == 0 {
				t.Errorf("%s did not compile", ready.ID)
			}
		}
	}
}

func TestAVerdictIsWordedUnlessOnlyItsOwnersCodeCanSayIt(t *testing.T) {
	r := wordingRequest(t, domain.Czech)
	seen := func(code, clause, variable, value string) domain.Reason {
		return domain.Because(domain.ClauseSeen, domain.Because(code, clause), domain.Because(domain.ClauseValue, variable, value))
	}
	for _, c := range []struct {
		why  domain.Reason
		want string
	}{
		{seen(domain.ClauseTrue, "order.total >= order.to_pay", "order.total", "12.50 CZK"), "Platí: Celková částka je alespoň K úhradě (Celková částka: 12,50 CZK)."},
		{seen(domain.ClauseTrue, "review.rating <= params.stars", "params.stars", "2"), "Platí: Počet hvězdiček je nejvýše 2."},
		{domain.Because(domain.ClauseFalse, "any(order.coupons, fold(#) contains fold(params.coupon))"), "Neplatí: Kupón obsahuje to, co je v pravidle."},
		{domain.Because(domain.ClauseTrue, "not (params.country contains order.billing_address.country)"), "Platí: Fakturační adresa – kód země je něco jiného než to, co je v pravidle."},
		{seen(domain.ClauseTrue, "invoice.due_at != nil", "invoice.due_at", "2026-03-24 23:59"), "Platí: Splatnost je vyplněno (Splatnost: 24. 3. 2026 23:59)."},
		{domain.Because(domain.ClauseFalse, "hour(event.at) > 3"), "Neplatí: hour(event.at) > 3."},
		{domain.Verbatim("`order.paid` is true"), "Podrobnosti (anglicky): `order.paid` is true."},
	} {
		if got := r.why(c.why); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
