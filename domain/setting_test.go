package domain_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"notify/domain"
)

const storedShop = `{"id":"a",
"sources":[{"id":"s","type":"t","secret":"CANARY","domain":"a.example","precision":{"HUF":0},"disabled":true,"state":{"origin":"o"}}],
"destinations":[{"id":"d","type":"t","url":"CANARY","threads":false,"headers":{"Key":"CANARY"},"to":["a@example.com"]},{"id":"e","type":"t"}]}`

func decode[T any](t *testing.T, data []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestSettingsAreStoredAsKeysBesideTheFields(t *testing.T) {
	shop := decode[domain.Shop](t, []byte(storedShop))
	want := domain.Settings{"url": {Text: "CANARY"}, "threads": {Flag: new(false)}, "headers": {Map: map[string]domain.Secret{"Key": "CANARY"}}}
	if diff := cmp.Diff(want, shop.Destinations[0].Settings); diff != "" {
		t.Error(diff)
	}
	written, err := json.Marshal(shop)
	if diff := cmp.Diff(decode[any](t, []byte(storedShop)), decode[any](t, written)); diff != "" || err != nil {
		t.Error(diff, err)
	}
}

func TestNoSettingPrintsOrLogs(t *testing.T) {
	shop := decode[domain.Shop](t, []byte(storedShop))
	var out bytes.Buffer
	fmt.Fprintf(&out, "%v %+[1]v %#[1]v", shop)
	slog.New(slog.NewTextHandler(&out, nil)).Info("", "shop", shop)
	settings := shop.Destinations[0].Settings
	slog.New(slog.NewJSONHandler(&out, nil)).Info("", "settings", settings, "value", settings["url"])
	if strings.Contains(out.String(), "CANARY") {
		t.Error(out.String())
	}
}
