package httphook_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"notify/adapters/channel/channeltest"
	"notify/adapters/channel/httphook"
	"notify/adapters/rulebook"
	"notify/adapters/rulebook/value"
	"notify/adapters/rulebook/variables"
	"notify/domain"
)

func withDetail(on bool) domain.Destination {
	return domain.Destination{Settings: domain.Settings{"detail": {Flag: &on}}}
}

func wire(t testing.TB, to domain.Destination, event domain.Event) string {
	t.Helper()
	preview, err := new(httphook.Channel).PreviewFor(to, domain.OutboundMessage{Event: event})
	if err != nil {
		t.Fatal(err)
	}
	return preview.Wire
}

func membersOf(t *testing.T, body string) map[string]any {
	t.Helper()
	var envelope struct{ Data map[string]any }
	decoder := json.NewDecoder(strings.NewReader(body))
	decoder.UseNumber()
	if err := decoder.Decode(&envelope); err != nil {
		t.Fatal(err)
	}
	return envelope.Data
}

// wantShape checks that JSON has every variable and no more, each as the manual says.
func wantShape(t *testing.T, path string, shape *value.Type, got any) {
	t.Helper()
	var fits bool
	switch got := got.(type) {
	case nil:
		fits = shape.Kind == value.KindNumber || shape.Kind == value.KindTime
	case bool:
		fits = shape.Kind == value.KindBoolean
	case json.Number:
		fits = shape.Kind == value.KindNumber && !shape.Money
	case string:
		fits = shape.Kind == value.KindText || shape.Kind == value.KindTime || shape.Money && domain.IsDecimal(got)
	case []any:
		fits = shape.Kind == value.KindList
		for _, element := range got {
			wantShape(t, path+"[]", shape.Element, element)
		}
	case map[string]any:
		fits = shape.Kind == value.KindRecord && len(got) == len(shape.Fields)
		for _, field := range shape.Fields {
			wantShape(t, path+"."+field.Name, field.Type, got[field.Name])
		}
	}
	if !fits {
		t.Errorf("%s, a %s, is %#v", path, shape.Kind, got)
	}
}

func TestDetailAddsEveryVariableOfTheEntityAndChangesNothingElse(t *testing.T) {
	for _, name := range domain.Catalogue() {
		event, kind := rulebook.New().Sample(name, domain.Shop{}.WithDefaults().Locale()), string(name.Kind())
		shape, err := variables.For([]domain.EventName{name}).Lookup(kind)
		if err != nil {
			t.Fatal(err)
		}
		usual := wire(t, domain.Destination{}, event)
		if wire(t, withDetail(false), event) != usual {
			t.Errorf("%s: `detail: false` changes the body", name)
		}
		detailed := membersOf(t, wire(t, withDetail(true), event))
		wantShape(t, kind, shape, detailed[kind])
		if delete(detailed, kind); fmt.Sprint(detailed) != fmt.Sprint(membersOf(t, usual)) {
			t.Errorf("%s: the other members are %v", name, detailed)
		}
		event.Detail = domain.Detail{}
		channeltest.Contains(t, wire(t, withDetail(true), event), `"`+kind+`": null`, `"detail_missing": true`)
	}
	for _, event := range []domain.Event{{Name: domain.TestEvent}, {Name: "shoptet/brand:create"}} {
		if got := wire(t, withDetail(true), event); got != wire(t, domain.Destination{}, event) {
			t.Errorf("an event without an entity is %s", got)
		}
	}
}

func TestDetailKeepsNumbersExactAndTextAsText(t *testing.T) {
	rig, msg := newRig(t), channeltest.Order()
	rig.Destination.Settings = rig.Destination.Settings.With("detail", domain.Value{Flag: new(true)})
	total, _ := domain.ParseMoney("90071992547409.93", "CZK")
	msg.Event.Detail.Order = &domain.Order{Total: total, Items: []domain.Item{{Name: `"},"x":"`, Quantity: "0.1"}}}
	body := rig.Deliver(t, msg).Body
	for _, want := range []string{`"total":"90071992547409.93"`, `"quantity":0.1`, `"name":"\"},\"x\":\""`} {
		if !bytes.Contains(body, []byte(want)) {
			t.Errorf("%s is not in %s", want, body)
		}
	}
}

func BenchmarkDetail(b *testing.B) {
	for _, items := range []int{10, 1000} {
		b.Run(fmt.Sprint(items, " items"), func(b *testing.B) {
			event := rulebook.New().Sample(domain.OrderCreated, domain.Shop{}.WithDefaults().Locale())
			event.Detail.Order.Items = slices.Repeat(event.Detail.Order.Items[:1], items)
			for b.Loop() {
				wire(b, withDetail(true), event)
			}
		})
	}
}
