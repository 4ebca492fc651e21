package shoptet

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"notify/adapters/source/inbound"
	"notify/app/sources"
	"notify/domain"
)

type wireEshop struct {
	Contact struct {
		ID    inbound.Text `json:"eshopId"`
		Name  string       `json:"eshopName"`
		Title string       `json:"eshopTitle"`
		URL   string       `json:"url"`
	} `json:"contactInformation"`
	Settings struct {
		Language domain.Language `json:"eshopLanguage"`
		Timezone string          `json:"timezone"`
	} `json:"settings"`
	Languages inbound.List[wireLanguage] `json:"languages"`
	URLs      inbound.List[wireLink]     `json:"urls"`
}

type wireLanguage struct {
	Code      domain.Language `json:"code"`
	IsDefault bool            `json:"isDefault"`
}

type wireLink struct {
	Ident string `json:"ident"`
	URL   string `json:"url"`
}

func (s *session) readEshop(ctx context.Context) (eshop wireEshop, err error) {
	err = s.call(ctx, call{endpoint: getEshop}, func(data json.RawMessage) bool {
		eshop, _ = inbound.Decode[wireEshop](data) // what is no object says nothing, like an empty one
		return eshop.Contact.ID != "" || cmp.Or(eshop.Contact.Name, eshop.Contact.Title) != "" || eshop.URLs.Present()
	})
	return eshop, err
}

// Profile reads the shop's name, language and zone. A language that Notify lacks
// gives English; what the shop does not say is taken to be Czech.
func (a *Adapter) Profile(ctx context.Context, connection sources.Connection) (sources.Profile, error) {
	s, err := a.open(connection)
	if err != nil {
		return sources.Profile{}, err
	}
	eshop, err := s.readEshop(ctx)
	if err != nil {
		return sources.Profile{}, err
	}
	profile := sources.Profile{Name: cmp.Or(eshop.Contact.Name, eshop.Contact.Title), Language: eshop.Settings.Language, Timezone: eshop.Settings.Timezone}
	for language := range eshop.Languages.All() {
		if language.IsDefault {
			profile.Language = cmp.Or(profile.Language, language.Code)
		}
	}
	profile.Language = cmp.Or(profile.Language, domain.Czech)
	if !slices.Contains(domain.Languages(), profile.Language) {
		profile.Language = domain.English
	}
	if _, err := time.LoadLocation(profile.Timezone); err != nil || profile.Timezone == "" {
		profile.Timezone = "Europe/Prague"
	}
	return profile, s.rememberEshopID(ctx, instanceOf(eshop.Contact.ID))
}
