package shopfile_test

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"notify/domain"
	"notify/ports/shopfile"
)

const everyKey = `shop: kavarna
name: Kavárna U Mostu
language: cs
timezone: Europe/Prague
owners: [owner@example.com]
retention: 90d
sources:
  - id: eshop
    type: shoptet
    private_token: ${TOKEN}
  - {id: 007, type: shopify, secret: " typed ", domain: a.myshopify.com, enabled: no}
destinations:
  - id: 1
    type: http
    url: https://erp.example.com/${TOKEN}?a=$1
    signing: standard
    enabled: On
  - id: owner
    type: email
    to: owner@example.com
    quiet_hours: 22:00-07:00
rules:
  - id: big
    template: big-order
    params:
      threshold: 1210.50
    message:
      title: ${TOKEN} for {{ order.number }}
      body: |
        First: line

        # second
      fields:
        - {name: Total, value: "{{ order.total }}"}
      link: https://example.com/#top
      color: "#2eb67d"
    events: [order.created, "*", shoptet/brand:create]
    when: order.total >= 5000 && order.currency == "CZK" # koruny
    wait: 3d
    digest: 15m
    at: 8:00
    silence: 1h30m
    urgent: false
    enabled: off
    to:
      - 1
      - owner
    mentions: [{channel: slack, user: U0123}, {channel: discord, role: 18446744073709551615}]
`

var types = domain.Types{
	Sources: domain.Descriptions{
		{Type: "shoptet", Settings: []domain.Setting{{Key: "private_token", Secret: true}}},
		{Type: "shopify", Settings: []domain.Setting{{Key: "secret", Secret: true}, {Key: "domain"}}},
		{Type: "agovena", Settings: []domain.Setting{{Key: "precision", Kind: domain.PerCurrencySetting}}},
	},
	Destinations: domain.Descriptions{
		{Type: "http", Settings: []domain.Setting{{Key: "url", Secret: true}, {Key: "secret", Secret: true}, {Key: "signing"}}},
		{Type: "other", Settings: []domain.Setting{{Key: "threads", Kind: domain.FlagSetting}, {Key: "labels", Kind: domain.MapSetting}}},
	},
}

func environment(name string) (string, bool) {
	value, set := map[string]string{"TOKEN": " t0ken${X}\r\n", "BLANK": " "}[name]
	return value, set
}

func parse(t *testing.T, text string) *shopfile.File {
	t.Helper()
	file, err := shopfile.Parse([]byte(text), types, environment)
	if err != nil {
		t.Fatalf("%v\nin:\n%s", err, text)
	}
	return file
}

func mistakesIn(t *testing.T, text string) shopfile.Mistakes {
	t.Helper()
	_, err := shopfile.Parse([]byte(text), types, environment)
	mistakes, ok := errors.AsType[shopfile.Mistakes](err)
	if !ok {
		t.Fatalf("got %v, want mistakes in:\n%.500s", err, text)
	}
	return mistakes
}

func TestEveryKeyIsReadAsTyped(t *testing.T) {
	want := domain.Shop{
		ID: "kavarna", Name: "Kavárna U Mostu", Language: domain.Czech, Timezone: "Europe/Prague",
		Owners: []string{"owner@example.com"}, Retention: 90 * domain.Day,
		Sources: []domain.Source{
			{ID: "eshop", Type: "shoptet", Settings: domain.Settings{"private_token": {Text: "t0ken${X}"}}},
			{ID: "007", Type: "shopify", Settings: domain.Settings{"secret": {Text: "typed"}, "domain": {Text: "a.myshopify.com"}}, Disabled: true},
		},
		Destinations: []domain.Destination{
			{ID: "1", Type: "http", Settings: domain.Settings{"url": {Text: "https://erp.example.com/t0ken${X}?a=$1"}, "signing": {Text: "standard"}}},
			{ID: "owner", Type: "email", To: []string{"owner@example.com"}, QuietHours: domain.QuietHours{From: 22 * 60, To: 7 * 60}},
		},
		Rules: []domain.Rule{{
			ID: "big", Template: "big-order", Params: map[string]string{"threshold": "1210.50"},
			Events: []domain.EventName{domain.OrderCreated, "*", "shoptet/brand:create"},
			When:   `order.total >= 5000 && order.currency == "CZK"`,
			Wait:   72 * time.Hour, Digest: 15 * time.Minute, At: new(domain.ClockTime(8 * 60)), Silence: 90 * time.Minute,
			Urgent: new(false), Disabled: true, To: []string{"1", "owner"},
			Message: domain.MessageTemplate{
				Title: "${TOKEN} for {{ order.number }}", Body: "First: line\n\n# second\n",
				Fields: []domain.Field{{Name: "Total", Value: "{{ order.total }}"}},
				Link:   "https://example.com/#top", Color: "#2eb67d",
			},
			Mentions: []domain.Mention{{Channel: "slack", ID: "U0123"}, {Channel: "discord", Role: true, ID: "18446744073709551615"}},
		}},
	}
	if diff := cmp.Diff(want, parse(t, everyKey).Shop); diff != "" {
		t.Error(diff)
	}
}

func TestFilesAsPeopleSaveThemReadLikeCleanOnes(t *testing.T) {
	windows := strings.ReplaceAll(everyKey, "\n", "\r\n")
	utf16 := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(windows)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	clean := parse(t, everyKey)
	problem := domain.Problems{{Path: "rules[0].to[1]"}}
	for name, text := range map[string]string{
		"Windows line ends": windows,
		"old Mac line ends": strings.ReplaceAll(everyKey, "\n", "\r"),
		"byte-order mark":   "\ufeff" + windows,
		"UTF-16 LE":         utf16(unicode.LittleEndian),
		"UTF-16 BE":         utf16(unicode.BigEndian),
		"no last line end":  strings.TrimSpace(everyKey),
		"closing marker":    everyKey + "---\n# nothing\n",
	} {
		t.Run(name, func(t *testing.T) {
			file := parse(t, text)
			if diff := cmp.Diff(clean.Shop, file.Shop) + cmp.Diff(clean.Locate(problem), file.Locate(problem)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestWithoutALookupNothingIsExpanded(t *testing.T) {
	file, err := shopfile.Parse([]byte(everyKey), types, nil)
	if err != nil {
		t.Fatal(err)
	}
	if got := file.Shop.Sources[0].Settings.Text("private_token"); got != "${TOKEN}" {
		t.Errorf("token = %q", got)
	}
}

func TestAliasesAndMergeKeysAreResolved(t *testing.T) {
	shop := parse(t, `---
x-team: &team
  to: &both [sales, warehouse]
  wait: 1h
x-slow: &slow {wait: 2h, digest: 5m}
rules:
  - {<<: *team, id: a}
  - id: b
    to: [owner]
    <<: [*slow, *team]
  - id: c
    to: *both
`).Shop
	want := []domain.Rule{
		{ID: "a", To: []string{"sales", "warehouse"}, Wait: time.Hour},
		{ID: "b", To: []string{"owner"}, Wait: 2 * time.Hour, Digest: 5 * time.Minute},
		{ID: "c", To: []string{"sales", "warehouse"}},
	}
	if diff := cmp.Diff(want, shop.Rules); diff != "" {
		t.Error(diff)
	}
}

func TestProblemsAreLocatedAtTheirLineOrTheNearestAncestor(t *testing.T) {
	file := parse(t, everyKey)
	var problems domain.Problems
	for _, path := range []string{
		"rules[0].to[1]", "rules[0].message.title", "rules[0].params.threshold", "rules[0].params.other",
		"destinations[1].url", "destinations[1].to[0]", "timezone", "rules[0].events[2]", "rules[7].id", "",
	} {
		problems.AddError(path, domain.Verbatim("wrong"))
	}
	mistakes, _ := errors.AsType[shopfile.Mistakes](file.Locate(problems))
	want := `shop.yaml:1: wrong
shop.yaml:4: timezone: wrong
shop.yaml:18: destinations[1].url: wrong
shop.yaml:20: destinations[1].to[0]: wrong
shop.yaml:22: rules[7].id: wrong
shop.yaml:25: rules[0].params.other: wrong
shop.yaml:26: rules[0].params.threshold: wrong
shop.yaml:28: rules[0].message.title: wrong
shop.yaml:37: rules[0].events[2]: wrong
shop.yaml:47: rules[0].to[1]: wrong`
	if diff := cmp.Diff(want, mistakes.In("shop.yaml")); diff != "" {
		t.Error(diff)
	}
	if err := file.Locate(nil); err != nil {
		t.Errorf("no problems gave %v", err)
	}
}

func TestTheExampleNeedsItsThreeVariables(t *testing.T) {
	data, err := os.ReadFile("../../examples/shop.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var asked []string
	if _, err := shopfile.Parse(data, types, func(name string) (string, bool) {
		asked = append(asked, name)
		return "value", true
	}); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]string{"SHOPTET_TOKEN", "SLACK_WEBHOOK_URL", "DISCORD_WEBHOOK_URL"}, asked); diff != "" {
		t.Error(diff)
	}
}
