package shoptet

import (
	"context"
	"encoding/json"
	"strings"
	"time"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
	"notify/domain/lazyregexp"
)

const (
	installTokenPath = "/action/ApiOAuthServer/token"
	// installTimeout leaves time to store the token within the 5 s that Shoptet waits.
	installTimeout = 4 * time.Second
	// installedSource is the id of an installed shop's source.
	installedSource = "eshop"
)

var eshopIDShape = lazyregexp.New(`^[1-9][0-9]{0,17}$`)

// Install trades the code for the OAuth token and calls nothing else: an
// installation that fails after using the API runs into the cap on tokens.
func (a *Adapter) Install(ctx context.Context, code string) (sources.Installation, error) {
	if err := a.checkCode(code); err != nil {
		return sources.Installation{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, installTimeout)
	defer cancel()
	grant, err := a.tradeCode(ctx, a.config.PartnerURL+installTokenPath, code, "api", InstallPath)
	if err != nil {
		return sources.Installation{}, err
	}
	shopID, sourceID, err := a.ShopID(string(grant.EshopID))
	if err != nil {
		return sources.Installation{}, remote.Fail(domain.FaultSourceDown, "shoptet.no_shop_id")
	}
	stored, err := json.Marshal(memory{AddOn: addOnState{
		EshopID: string(grant.EshopID), OAuthToken: grant.AccessToken, Installed: a.config.Clock(),
	}})
	return sources.Installation{
		ShopID:       shopID,
		ContactEmail: strings.TrimSpace(grant.ContactEmail),
		Source:       domain.Source{ID: sourceID, Type: Type, State: domain.SourceState{Memory: stored}},
	}, err
}

// Reinstall takes the new credentials. It keeps the cursors, and the signature
// key for webhooks under way until Connect, seeing the new token, replaces it.
func (*Adapter) Reinstall(old, fresh []byte) ([]byte, error) {
	installed, err := remote.Recall[memory](fresh)
	if err != nil {
		return nil, err
	}
	merged, _ := remote.Recall[memory](old) // a new installation also fixes unreadable memory
	merged.AddOn = installed.AddOn
	return json.Marshal(merged)
}

// Installed implements sources.Marketplace.
func (*Adapter) Installed(source domain.Source) bool {
	stored, _ := remote.Recall[memory](source.State.Memory) // unreadable memory holds no credentials
	return source.Type == Type && stored.AddOn.OAuthToken != ""
}

// Addressee reads the shop's id from a system webhook.
func (a *Adapter) Addressee(body []byte) (shopID, sourceID string, err error) {
	var addressed struct {
		EshopID inbound.Text `json:"eshopId"`
	}
	if json.Unmarshal(body, &addressed) != nil {
		return "", "", domain.Errorf(domain.Invalid, "the body names no Shoptet shop")
	}
	return a.ShopID(string(addressed.EshopID))
}

// ShopID returns the ids that the shop with this eshopId has when installed.
func (*Adapter) ShopID(eshopID string) (shopID, sourceID string, err error) {
	if !eshopIDShape.MatchString(eshopID) {
		return "", "", domain.Errorf(domain.Invalid, "a Shoptet shop's id is a number")
	}
	return Type + "-" + eshopID, installedSource, nil
}
