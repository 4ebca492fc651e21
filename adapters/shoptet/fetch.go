package shoptet

import (
	"cmp"
	"context"
	"encoding/json"
	"net/url"
	"slices"
	"time"

	"notify/app"
	"notify/domain"
)

// resource is where one kind of entity is read, and how.
type resource struct {
	endpoint endpoint
	include  string
	// wrapper is the member of data that holds the entity; empty if data is the entity.
	wrapper string
	// decode reports false for anything but the signal's entity.
	decode func(json.RawMessage, domain.Signal) (domain.Detail, bool)
}

var resources = map[domain.Kind]resource{
	domain.KindOrder:      {getOrder, "notes", "order", decodeAs[wireOrder]},
	domain.KindInvoice:    {getInvoice, "", "invoice", decodeAs[wireDocument]},
	domain.KindCreditNote: {getCreditNote, "", "creditNote", decodeAs[wireDocument]},
	domain.KindPayment:    {getProofPayment, "", "proofPayments", decodeAs[wirePayment]},
	domain.KindCustomer:   {getCustomer, "", "customer", decodeAs[wireCustomer]},
	domain.KindProduct:    {getProduct, "", "", decodeAs[wireProduct]},
	domain.KindStock:      {getProductByCode, "variantParameters", "", decodeAs[wireStock]},
	domain.KindShipment:   {getShipment, "", "", decodeAs[wireShipment]},
}

type wireEntity interface {
	detail(domain.Signal) (domain.Detail, bool)
}

func decodeAs[W wireEntity](entity json.RawMessage, signal domain.Signal) (domain.Detail, bool) {
	var wire W
	if json.Unmarshal(entity, &wire) != nil {
		return domain.Detail{}, false
	}
	return wire.detail(signal)
}

// Fetch reads the signal's entity.
func (a *Adapter) Fetch(ctx context.Context, connection app.Connection, signal domain.Signal) (domain.Detail, error) {
	s, err := a.open(connection)
	if err != nil {
		return domain.Detail{}, err
	}
	if signal.Entity.Kind == domain.KindReview {
		return s.findReview(ctx, signal)
	}
	resource, ok := resources[signal.Entity.Kind]
	if !ok {
		return domain.Detail{}, fault(domain.FaultSourceRefused, "Notify reads no detail of a %s", signal.Entity.Kind)
	}
	request := call{endpoint: resource.endpoint, id: signal.Entity.ID}
	if resource.include != "" {
		request.query = url.Values{"include": {resource.include}}
	}
	answer, err := s.send(ctx, request)
	if err == nil {
		err = s.judge(request.endpoint, answer)
	}
	if err != nil {
		return domain.Detail{}, err
	}
	detail, ok := resource.decode(unwrap(answer.Data, resource.wrapper), signal)
	if !ok {
		return domain.Detail{}, unreadable(resource.endpoint)
	}
	return detail, nil
}

type wireEshop struct {
	Contact struct {
		Name  string `json:"eshopName"`
		Title string `json:"eshopTitle"`
		URL   string `json:"url"`
	} `json:"contactInformation"`
	Settings struct {
		Language domain.Language `json:"eshopLanguage"`
		Timezone string          `json:"timezone"`
	} `json:"settings"`
	Languages []struct {
		Code      domain.Language `json:"code"`
		IsDefault bool            `json:"isDefault"`
	} `json:"languages"`
	URLs []struct {
		Ident string `json:"ident"`
		URL   string `json:"url"`
	} `json:"urls"`
}

// Profile reads the shop's name, language and zone. A language that Notify lacks
// gives English; what the shop does not say is taken to be Czech.
func (a *Adapter) Profile(ctx context.Context, connection app.Connection) (app.Profile, error) {
	s, err := a.open(connection)
	if err != nil {
		return app.Profile{}, err
	}
	var eshop wireEshop
	if err := s.call(ctx, call{endpoint: getEshop}, &eshop); err != nil {
		return app.Profile{}, err
	}
	profile := app.Profile{Name: cmp.Or(eshop.Contact.Name, eshop.Contact.Title), Language: eshop.Settings.Language, Timezone: eshop.Settings.Timezone}
	for _, language := range eshop.Languages {
		if language.IsDefault {
			profile.Language = cmp.Or(profile.Language, language.Code)
		}
	}
	if profile.Language = cmp.Or(profile.Language, domain.Czech); !slices.Contains(domain.Languages(), profile.Language) {
		profile.Language = domain.English
	}
	if _, err := time.LoadLocation(profile.Timezone); err != nil || profile.Timezone == "" {
		profile.Timezone = "Europe/Prague"
	}
	return profile, nil
}
