package shops_test

import (
	"context"
	"errors"
	"testing"

	"notify/adapters/sandbox/testshop"
	"notify/adapters/source/remote"
	"notify/adapters/source/woocommerce"
	"notify/app"
	"notify/app/shops"
	"notify/app/sources"
	"notify/domain"
)

var errDatabase = errors.New("the database is away")

// unreadableCredentials is a store that fails to read them.
type unreadableCredentials struct{ app.Store }

func (s unreadableCredentials) View(ctx context.Context, shopID string) app.View {
	return failingView{s.Store.View(ctx, shopID)}
}

type failingView struct{ app.View }

func (failingView) Credential(string) (domain.Credential, error) {
	return domain.Credential{}, errDatabase
}

func TestAGrantThatCannotBeLookedUpIsNotCalledUnknown(t *testing.T) {
	s := testshop.New(t).Apply(testshop.File)
	connector := shops.Connector{Store: s, Sources: sources.Types{woocommerce.Type: woocommerce.New(remote.Config{})}}
	body := []byte(`{"user_id":"TOKEN","consumer_key":"ck_1","consumer_secret":"cs_1","key_permissions":"read_write"}`)

	testshop.Equal(t, "with the database", connector.Finish(t.Context(), testshop.ID, "web", body), app.ErrNoCredential)
	connector.Store = unreadableCredentials{s}
	testshop.Equal(t, "without it", connector.Finish(t.Context(), testshop.ID, "web", body), errDatabase)
}
