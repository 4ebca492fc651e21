package woocommerce_test

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"notify/adapters/outbound"
	"notify/adapters/sandbox/woosim"
	"notify/adapters/source/remote"
	"notify/adapters/source/sourcetest"
	"notify/adapters/source/woocommerce"
	"notify/domain"
)

const notice = "\xef\xbb\xbf\n<br />\n<b>Notice</b>: Undefined index [0] in {closure} {\"a\":1} on line <b>7</b><br />\n"

func TestTheAPIIsFoundHoweverTheSiteIsSetUp(t *testing.T) {
	for name, config := range map[string]woosim.Config{
		"at the root":                    {},
		"in a folder":                    {Folder: "/e-shop/cz"},
		"plain permalinks in a folder":   {Folder: "/shop", Quirks: woosim.Quirks{PlainPermalinks: true}},
		"a link only in the page":        {Quirks: woosim.Quirks{PlainPermalinks: true, HidesLink: true}},
		"the header is stripped":         {Quirks: woosim.Quirks{StripsAuthorization: true, PlainPermalinks: true}},
		"notices, and so only HTTP 200s": {Quirks: woosim.Quirks{Notice: notice, StripsAuthorization: true}},
		"no link at all": {Quirks: woosim.Quirks{PlainPermalinks: true, Intercept: func(_ http.ResponseWriter, r *http.Request) bool {
			return r.URL.RequestURI() == "/"
		}}},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, config)
			f.follow(domain.OrderCreated)
			number := f.site.Sell()
			f.deliver(1, 0)
			before := f.site.Calls()
			f.catchUp()
			sourcetest.Same(t, []string{number}, f.listedIDs())
			sourcetest.Same(t, 1, f.site.Calls()-before)
			_, err := f.fetch(domain.KindOrder, "1")
			f.wantFault(err, domain.FaultEntityNotFound)
			inQuery := slices.ContainsFunc(f.site.Requests(), func(request string) bool { return strings.Contains(request, "cs_") })
			sourcetest.Same(t, config.StripsAuthorization, inQuery)
		})
	}
}

func TestTheAPIIsFoundAgainWhenTheSiteChanges(t *testing.T) {
	f := newFixture(t, woosim.Config{})
	number := f.site.Sell()
	for _, quirks := range []woosim.Quirks{{}, {PlainPermalinks: true}, {StripsAuthorization: true}} {
		f.site.SetQuirks(quirks)
		_, err := f.fetch(domain.KindOrder, number)
		sourcetest.Must(t, err)
	}
}

func TestAnotherHostNeverGetsTheKey(t *testing.T) {
	f, other := newFixture(t, woosim.Config{}), startSite(t, woosim.Config{})
	f.site.SetQuirks(woosim.Quirks{RedirectTo: other.URL()})
	f.wantFault(f.connect(), domain.FaultSourceDown, "redirects to "+other.URL()+",")

	lost := answering(http.StatusNotFound, "<html>")
	lost.LinkTo = other.URL()
	f.site.SetQuirks(lost)
	f.wantFault(f.connect(), domain.FaultSourceDown, other.URL())

	f.site.SetQuirks(woosim.Quirks{LinkTo: other.URL(), StripsAuthorization: true})
	f.follow(domain.OrderCreated)
	f.site.SetQuirks(woosim.Quirks{RedirectTo: other.URL()})
	f.wantFault(f.connect(), domain.FaultSourceDown, other.URL())
	sourcetest.Same(t, nil, other.Requests())
}

func TestASiteIsReadAsPeopleTypeIt(t *testing.T) {
	f := newFixture(t, woosim.Config{})
	for typed, want := range map[string]string{
		"kavarna.example": "kavarna.example", "HTTPS://www.Kavarna.example/": "kavarna.example", "kavarna.example/obchod/#top": "kavarna.example/obchod",
		"https://kavarna.example/obchod/wp-admin/admin.php?page=wc-settings": "kavarna.example/obchod",
		"https://kavarna.example/wp-json/wc/v3/":                             "kavarna.example", "kavarna.example/index.php?rest_route=/": "kavarna.example",
	} {
		f.set("site", " "+typed+"\n")
		sourcetest.Must(t, f.adapter.Check(f.Source()).Err())
		got, _ := f.adapter.Instance(t.Context(), f)
		sourcetest.Same(t, want, got)
	}
}

func TestMistakesInTheSettingsAreNamed(t *testing.T) {
	const key = " consumer_key=ck_1 consumer_secret=cs_1"
	for settings, want := range map[string]string{
		"site=kavarna.example secret=s":                              "",
		"site=kavarna.example":                                       "consumer_key consumer_secret",
		"site=kavarna.example secret=s consumer_key=ck_1":            "consumer_secret",
		"site=kavarna.example consumer_key=cs_1 consumer_secret=ck_": "consumer_key consumer_secret",
		key: "site", "site=http://kavarna.example" + key: "site", "site=localhost" + key: "site", "site=127.0.0.1" + key: "site",
		"site=admin:hunter2@kavarna.example" + key: "site", "site=ftp://kavarna.example" + key: "site",
	} {
		source := domain.Source{Type: woocommerce.Type}
		for setting := range strings.FieldsSeq(settings) {
			name, value, _ := strings.Cut(setting, "=")
			source.Settings = source.Settings.With(name, domain.Value{Text: domain.Secret(value)})
		}
		var paths []string
		for _, problem := range woocommerce.New(remote.Config{}).Check(source) {
			paths = append(paths, problem.Path)
		}
		if got := strings.Join(paths, " "); got != want {
			t.Errorf("%s has problems at %q, want %q", settings, got, want)
		}
	}
}

func TestANameThatLeadsToAPrivateAddressIsNotDialled(t *testing.T) {
	f := newFixture(t, woosim.Config{})
	f.adapter = woocommerce.New(remote.Config{Outbound: outbound.New(outbound.Config{
		Resolve: func(context.Context, string, string) ([]netip.Addr, error) {
			return []netip.Addr{netip.MustParseAddr("127.0.0.1")}, nil
		},
		Dial: func(_ context.Context, _, address string) (net.Conn, error) {
			t.Errorf("%s was dialled", address)
			return nil, errors.ErrUnsupported
		},
	})})
	f.set("site", "kavarna.example")
	f.wantFault(f.adapter.TryCredentials(t.Context(), f), domain.FaultSourceDown, "not public")
}

func TestOnlyWordPressesOwnRefusalIsFinalAndNothingElseIsAnEmptyList(t *testing.T) {
	f := newFixture(t, woosim.Config{})
	f.follow(domain.OrderCreated)
	f.advance(time.Minute)
	for _, c := range []struct {
		status int
		body   string
		want   domain.Fault
	}{
		{200, "<!DOCTYPE html><html><script>cart = []", domain.FaultSourceDown},
		{200, `[{"id":1,"refunds":[]`, domain.FaultSourceDown},
		{200, `[]<b>Fatal error</b>`, domain.FaultSourceDown},
		{200, "", domain.FaultSourceDown},
		{200, "{}", domain.FaultSourceDown},
		{200, strings.Repeat("{[", 1<<19), domain.FaultSourceDown},
		{401, "<html>", domain.FaultSourceDown},
		{403, "<html>", domain.FaultSourceDown},
		{404, "<html>", domain.FaultSourceDown},
		{404, `{"code":"rest_no_route"}`, domain.FaultSourceDown},
		{500, `{"code":"internal_server_error"}`, domain.FaultSourceDown},
		{400, `{"code":"rest_invalid_param"}`, domain.FaultSourceRefused},
		{401, `{"code":"woocommerce_rest_authentication_error","message":"cs_1"}`, domain.FaultTokenRefused},
		{403, `{"code":"woocommerce_rest_cannot_view"}`, domain.FaultMissingRight},
		{429, "", domain.FaultSourceBusy},
	} {
		f.site.SetQuirks(answering(c.status, c.body))
		_, err := f.adapter.CatchUp(t.Context(), f, f)
		f.wantFault(err, c.want)
		_, err = f.fetch(domain.KindOrder, "1")
		f.wantFault(err, c.want)
	}
}

func TestTheShopDescribesItselfAsFarAsItWill(t *testing.T) {
	f := newFixture(t, woosim.Config{Quirks: woosim.Quirks{PlainPermalinks: true}})
	profile, err := f.adapter.Profile(t.Context(), f)
	sourcetest.Must(t, err)
	sourcetest.Same(t, []string{"Kavárna & pražírna", "cs", "Europe/Prague"}, []string{profile.Name, string(profile.Language), profile.Timezone})

	f.site.SetQuirks(woosim.Quirks{Intercept: func(_ http.ResponseWriter, r *http.Request) bool { return !strings.Contains(r.URL.RawQuery, "wc/v3") }})
	profile, err = f.adapter.Profile(t.Context(), f)
	sourcetest.Must(t, err)
	sourcetest.Same(t, "", profile.Name+string(profile.Language)+profile.Timezone)
}
