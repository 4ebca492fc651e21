package console

import "notify/domain"

// forecast is what a change of settings would do.
type forecast struct {
	Changes      []changeRow
	Consequences []string
}

func (r *request) forecastOf(next domain.Shop) (forecast, error) {
	consequences, err := r.consequences(next)
	if !r.Credential.Opens(next) {
		consequences = append([]string{r.t("confirm.own_access")}, consequences...)
	}
	r.nameAsIn(next) // the rest of the page speaks of parts that only next has
	return forecast{Consequences: consequences, Changes: mapped(r.Shop.ChangesTo(next), func(change domain.Change) changeRow {
		return r.changeRow(change, r.Shop.ValuesChanged(next, change, r.types))
	})}, err
}

// confirmPage posts the form's fields again. Its addresses are within the shop.
type confirmPage struct {
	forecast
	Yes  link
	Back string
}

func (r *request) confirm(question string, shown confirmPage) error {
	for i := range shown.Changes {
		shown.Changes[i].Title = "" // it reads as if the change were made, and the question stands in for it
	}
	return r.show("settings_confirm", "settings", question, shown)
}
