package privacy

import (
	"context"
	"encoding/json"
	"maps"
	"math"
	"slices"

	"notify/app"
	"notify/domain"
)

// Buyers answers people's requests about one buyer. They work in a suspended shop too, since the law does not wait for that.
type Buyers struct {
	Eraser Eraser
	// turns keeps one shop from running many searches at once, each of which reads all that it has stored.
	turns app.Turns
}

// Request names a buyer. The address reaches no log.
type Request struct {
	Shop, Email string
	By          domain.Actor
}

// Holdings is what a shop has stored of a buyer.
type Holdings struct {
	Orders   []string `json:"orders" doc:"The numbers of the buyer's orders"`
	Webhooks int      `json:"webhooks" doc:"Bodies of webhooks"`
	Details  int      `json:"details" doc:"Details of orders, payments and other records"`
	Messages int      `json:"messages" doc:"Texts of messages and lines of digests"`
	Shared   int      `json:"shared" doc:"Digests, lists and other records that name the buyer beside other people. They are erased whole"`
	Settings int      `json:"settings" doc:"Old versions of rules and old values of settings that name the address"`
	// StillNamed is what erasure leaves as it is, since changing it would change what the shop does.
	StillNamed []Naming `json:"still_named" doc:"Present settings that name the address. Erasure leaves them: change them, and erase again"`
}

// Naming is a part of a shop's present configuration.
type Naming struct {
	Part domain.Part `json:"part"`
	ID   string      `json:"id"`
}

// Payloads counts all of it.
func (h Holdings) Payloads() int { return h.Webhooks + h.Details + h.Messages + h.Shared + h.Settings }

// Find says what erasing a buyer would erase.
func (b *Buyers) Find(ctx context.Context, request Request) (Holdings, error) {
	search, err := b.search(ctx, request)
	if err != nil {
		return Holdings{}, err
	}
	return search.holdings(request.Email), nil
}

// Erase erases a buyer's data, and returns what there was and how many payloads it has erased.
// If it is interrupted, running it again finishes it.
func (b *Buyers) Erase(ctx context.Context, request Request) (held Holdings, erased int, err error) {
	search, err := b.search(ctx, request)
	if err != nil {
		return held, 0, err
	}
	held = search.holdings(request.Email)
	if erased, err = (&buyerErasure{search: search, by: request.By}).run(ctx); err != nil {
		return held, erased, err
	}
	// Deleting the tags reads those of every shop, so a server leaves it to its Forgetter.
	if request.By.Credential != "" {
		return held, erased, b.Eraser.Store.Scrub(ctx)
	}
	return held, erased, b.Eraser.finish(ctx)
}

func (b *Buyers) search(ctx context.Context, request Request) (*search, error) {
	email, store := domain.NormalEmail(request.Email), b.Eraser.Store
	if !domain.ValidEmail(email) {
		var problems domain.Problems
		problems.Add("email", "buyer.no_address")
		return nil, problems
	}
	release, err := b.turns.Take(ctx, request.Shop)
	if err != nil {
		return nil, err
	}
	defer release()
	view := store.View(ctx, request.Shop)
	shop, err := app.Authenticate(view, request.By)
	if err != nil {
		return nil, err
	}
	search := b.Eraser.newSearch(view, shop, app.BuyerTags(store, shop.ID, "", domain.Buyer{Email: email}), math.MaxInt64)
	if err := search.followBuyer(ctx); err != nil {
		return nil, err
	}
	return search, search.scan(ctx, email)
}

func (s *search) holdings(email string) Holdings {
	held := Holdings{Orders: withAll([]string{}, slices.Sorted(maps.Values(s.orders))...), StillNamed: namings(s.shop, email)}
	for _, found := range s.found {
		switch {
		case isConfiguration(found.Entry):
			held.Settings++
		case found.shared:
			held.Shared++
		case found.Arrival().Source != "":
			held.Webhooks++
		case found.Snapshot().Source != "":
			held.Details++
		default:
			held.Messages++
		}
	}
	return held
}

func namings(shop *domain.Shop, email string) []Naming {
	named, mentions := []Naming{}, mentionsOf(domain.NormalEmail(email))
	check := func(part domain.Part, id string, settings any) {
		if text, err := json.Marshal(settings); err == nil && mentions.in(string(text)) {
			named = append(named, Naming{Part: part, ID: id})
		}
	}
	check(domain.PartShop, shop.ID, shop.Owners)
	for _, source := range shop.Sources {
		check(domain.PartSource, source.ID, source.Name)
	}
	for _, destination := range shop.Destinations {
		check(domain.PartDestination, destination.ID, []any{destination.Name, destination.To})
	}
	for _, rule := range shop.Rules {
		check(domain.PartRule, rule.ID, rule)
	}
	return named
}
