package shopfile_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"notify/domain"
	"notify/ports/shopfile"
)

func export(t *testing.T, shop domain.Shop) string {
	t.Helper()
	data, err := shopfile.Export(shop, types)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestExportIsReadableAndHasNoSecrets(t *testing.T) {
	shop := parse(t, everyKey).Shop
	shop.Destinations[0].Settings["secret"] = domain.Value{Text: "t0ken"}
	shop.Sources[0].State.Retired.Secret = "t0ken"
	text := export(t, shop)
	for _, want := range []string{
		"keeps\n# the stored ones", "name: Kavárna U Mostu\n", "retention: 90d\n", "    wait: 72h\n",
		`when: 'order.total >= 5000 && order.currency == "CZK"'`, "      body: |\n        First: line\n",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from:\n%s", want, text)
		}
	}
	for _, secret := range []string{"t0ken", "typed", "erp.example.com", "[secret]"} {
		if strings.Contains(text, secret) {
			t.Errorf("%q is in:\n%s", secret, text)
		}
	}
}

var hostile = []string{
	"a", "žluť", " ", "  ", "\n", "\n", "\n\n", "\r", "\t", "\x00", "\x1b", "\u0085", "\u00a0", "\u2028", "\ufeff", "😀", "\U000e0001",
	"#", " #", ": ", ":", "- ", "---", "...", "? ", ",", "[", "]", "{{", "}}", "{%", "*", "&", "!", "|", ">", "%", "@", "`", "<<",
	`"`, "'", `\`, `\n`, "“", "”", "null", "~", "yes", "true", "007", "1.50", "1e3", "0x1F", ".inf", "2026-01-01", "${TOKEN}",
}

func TestExportParsesBackToTheSameShop(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text := func() string {
		var joined string
		for range 1 + random.IntN(5) {
			joined += hostile[random.IntN(len(hostile))]
		}
		return joined
	}
	flag := func() bool { return random.IntN(2) == 0 }
	duration := func() time.Duration {
		return time.Duration(random.IntN(100)) * []time.Duration{time.Second, time.Minute, time.Hour, domain.Day}[random.IntN(4)]
	}
	for range 500 {
		shop := domain.Shop{
			ID: text(), Name: text(), Language: domain.Language(text()), Timezone: text(), Owners: []string{text(), text()}, Retention: duration(),
			Sources: []domain.Source{{ID: text(), Type: text(), Settings: domain.Settings{
				"domain": {Text: domain.Secret(text())}, "precision": {PerCurrency: map[string]int{"HUF": random.IntN(7)}},
			}, Disabled: flag()}},
			Destinations: []domain.Destination{{
				ID: text(), Type: text(), To: []string{text()}, Disabled: flag(),
				Settings: domain.Settings{
					"signing": {Text: domain.Secret(text())}, "threads": {Flag: new(flag())}, "labels": {Map: map[string]domain.Secret{text(): domain.Secret(text())}},
				},
				QuietHours: domain.QuietHours{From: domain.ClockTime(720 + random.IntN(720)), To: domain.ClockTime(random.IntN(720))},
			}},
			Rules: []domain.Rule{{ID: text()}, {
				ID: text(), Template: text(), Params: map[string]string{text(): text(), "empty": ""},
				Events: []domain.EventName{domain.EventName(text())}, When: text(),
				Wait: duration(), Digest: duration(), Silence: duration(), At: new(domain.ClockTime(random.IntN(3) * 600)),
				Urgent: new(flag()), Disabled: flag(), To: []string{text(), text()},
				Message:  domain.MessageTemplate{Title: text(), Body: text(), Link: text(), Color: text(), Fields: []domain.Field{{Name: text(), Value: text()}, {}}},
				Mentions: []domain.Mention{{Channel: text(), Role: flag(), ID: text()}},
			}},
		}
		exported := export(t, shop)
		if diff := cmp.Diff(shop, parse(t, exported).Shop); diff != "" {
			t.Fatalf("%s\nfrom:\n%s", diff, exported)
		}
	}
}

func TestTheLargestShopFitsTheFilesLimits(t *testing.T) {
	shop := domain.Shop{ID: "large"}
	var destinations, recipients []string
	for i := range domain.MaxRecipients {
		recipients = append(recipients, fmt.Sprintf("r%d@example.com", i))
	}
	for i := range domain.MaxDestinations {
		destinations = append(destinations, fmt.Sprint("d", i))
		shop.Destinations = append(shop.Destinations, domain.Destination{ID: destinations[i], Type: "email", To: recipients})
	}
	for i := range domain.MaxRules {
		shop.Rules = append(shop.Rules, domain.Rule{ID: fmt.Sprint("r", i), Events: domain.Catalogue(), To: destinations})
	}
	if !reflect.DeepEqual(shop, parse(t, export(t, shop)).Shop) {
		t.Error("the shop changed on its way through a file")
	}

	shop.Rules[0].Message.Body = strings.Repeat("a", shopfile.MaxSize)
	if _, err := shopfile.Export(shop, types); domain.CodeOf(err) != domain.Invalid {
		t.Errorf("a shop past the size limit gave %v", err)
	}
}
