package main

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi3"

	"notify/adapters/richtext/preview"
	"notify/adapters/sandbox/describetest"
	"notify/adapters/source/inbound"
	"notify/app/deliver"
	"notify/app/sources"
	"notify/domain"
	"notify/templates/words"
)

// The two toys are all that a new channel and a new source need, beside their line in program.go.

func init() {
	words.Add(`
type.pager: Pager
type.pager.about: {en: Beeps in a room., cs: Pípá v místnosti., sk: Pípa v miestnosti.}
steps.pager.1: Plug the pager in.
setting.pager.pin: Pager PIN
setting.pager.room: {en: Room, cs: Místnost, sk: Miestnosť}
setting.pager.tone: Tone
setting.pager.tone.loud: Very loud
setting.pager.blink: Blink
setting.pager.extras: Extras
type.kiosk: Kiosk
type.kiosk.about: Sales at the counter.
steps.kiosk.1: Type the address into the kiosk.
setting.kiosk.kiosk_key: Kiosk key
setting.kiosk.counter: Counter
`)
}

// pager is a channel that notes what it is asked to send. It refuses the room "closed" for good.
type pager struct {
	mutex sync.Mutex
	sent  []string
}

func (*pager) Describe() domain.Description {
	return domain.Description{
		Type: "pager", Icon: `<circle cx="12" cy="12" r="7"/>`, Color: "#123456", CSS: ".pv-pager { color: red; }",
		Settings: []domain.Setting{
			{Key: "pin", Doc: "Opens the pager", Required: true, Secret: true},
			{Key: "room", Doc: "Where it beeps", Required: true, Identity: true},
			{Key: "tone", Doc: "How it beeps", Choices: []string{"soft", "loud"}},
			{Key: "blink", Doc: "Whether it blinks", Kind: domain.FlagSetting},
			{Key: "extras", Doc: "Further codes", Kind: domain.MapSetting, Secret: true},
		},
	}
}

func (*pager) Check(domain.Destination) domain.Problems { return nil }

func (*pager) Traits(domain.Destination) deliver.Traits { return deliver.Traits{Parallel: 1} }

func (*pager) Preview(msg domain.OutboundMessage) (deliver.Preview, error) {
	look := preview.NewLook(`<div class="pv-card pv-pager">{{template "content" .}}</div>`)
	return preview.Card{Look: look, Title: msg.Message.Title}.Preview(msg.Message.Title)
}

func (p *pager) Send(_ context.Context, to domain.Destination, msg domain.OutboundMessage) domain.Outcome {
	room := to.Settings.Text("room")
	if room == "closed" {
		return domain.Outcome{Disposition: domain.Gone, Fault: domain.FaultWebhookGone}
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.sent = append(p.sent, fmt.Sprintf("%s/%s/%s: %s", room, to.Settings.Secret("pin").Reveal(), to.Settings["extras"].Map["Door"].Reveal(), msg.Message.Title))
	return domain.Outcome{Disposition: domain.Accepted, Reference: fmt.Sprint("beep-", len(p.sent))}
}

func (p *pager) last() string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(p.sent) == 0 {
		return ""
	}
	return p.sent[len(p.sent)-1]
}

// kiosk is a source whose webhook is an order's number, signed.
type kiosk struct{ inbound.Masker }

func (kiosk) Describe() domain.Description {
	return domain.Description{Type: "kiosk", Settings: []domain.Setting{
		{Key: "kiosk_key", Doc: "Signs the kiosk's webhooks", Required: true, Secret: true, Signs: true},
		{Key: "counter", Doc: "Which counter it stands on"},
	}}
}

func (kiosk) Check(domain.Source) domain.Problems { return nil }
func (kiosk) Yields() []domain.EventName          { return []domain.EventName{domain.OrderCreated} }
func (kiosk) CheckTopic(topic string) error       { return inbound.CheckTopic(topic, ".", "sale.made") }

func (kiosk) Verify(source domain.Source, request sources.Request, now time.Time) (domain.Webhook, error) {
	if !inbound.Signed(source.Secrets("kiosk_key", now), "", request.Body, hex.EncodeToString, request.Header.Get("Signature")) {
		return domain.Webhook{}, inbound.ErrSignature
	}
	return domain.Webhook{Topic: "sale.made", RepeatKeys: []string{inbound.Digest(request.Body)}, Body: request.Body}, nil
}

func (kiosk) Translate(_ domain.Source, webhook domain.Webhook) ([]domain.Signal, error) {
	number := string(webhook.Body)
	return []domain.Signal{{
		Entity: domain.Entity{Kind: domain.KindOrder, ID: number}, Events: []domain.EventName{domain.OrderCreated},
		Detail: &domain.Detail{Order: &domain.Order{ID: number, Number: number}},
	}}, nil
}

const toyShop = `
shop: kavarna
language: en
owners: [owner@example.com]
sources:
  - {id: till, type: kiosk, kiosk_key: "${KIOSK_KEY}", counter: "${NOT_A_SECRET}"}
destinations:
  - {id: beeper, type: pager, pin: "${PIN}", room: kitchen, tone: loud, blink: no, extras: {Door: "${DOOR}"}}
rules:
  - {id: new-orders, events: [order.created], to: [beeper]}
`

func toyWorld(t *testing.T) (*world, *pager) {
	w, channel := sqliteWorld(t), &pager{}
	w.moreChannels, w.moreSources = []deliver.Channel{channel}, []sources.Source{kiosk{inbound.NewMasker()}}
	w.variables["KIOSK_KEY"], w.variables["PIN"], w.variables["DOOR"] = "CANARY-key", "CANARY-pin", "CANARY-door"
	t.Cleanup(func() { lacks(t, w.output.String(), "CANARY") })
	return w, channel
}

func (w *world) sellAtKiosk(source, key, number string) int {
	defer w.settle()
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write([]byte(number))
	return w.post("/webhooks/kavarna/"+source, http.Header{"Signature": {hex.EncodeToString(mac.Sum(nil))}}, []byte(number)).Status
}

func TestToyAdaptersAreInTheShopFileAndDeliver(t *testing.T) {
	w, channel := toyWorld(t)
	w.run("check", w.file(toyShop))
	w.start()
	w.apply(toyShop)
	equal(t, "the answer to a forgery", w.sellAtKiosk("till", "another", "1"), http.StatusForbidden)
	equal(t, "the answer", w.sellAtKiosk("till", "CANARY-key", "1"), http.StatusOK)
	equal(t, "what was sent", channel.last(), "kitchen/CANARY-pin/CANARY-door: New order 1")
	contains(t, string(only(t, w.entries("delivery.attempted")).Facts), `"reference":"beep-1"`)

	exported := w.run("export", "kavarna")
	contains(t, exported, "room: kitchen", "tone: loud", "blink: false", `counter: "${NOT_A_SECRET}"`, "pin, extras, ", " and kiosk_key")
	lacks(t, exported+w.run("log", "--json"), "CANARY")
	w.apply(exported)
	equal(t, "changes after applying the export", len(w.entries("shop.changed")), 1)

	w.variables["KIOSK_KEY"] = "CANARY-next"
	contains(t, w.apply(toyShop), "source till (kiosk_key)")
	w.restart()
	equal(t, "the answer under the replaced key", w.sellAtKiosk("till", "CANARY-key", "2"), http.StatusOK)
	equal(t, "what was sent", channel.last(), "kitchen/CANARY-pin/CANARY-door: New order 2")

	contains(t, w.try("check", w.file(`
shop: other
sources: [{id: a, type: kiosk}]
destinations:
  - {id: a, type: pager, pin: CANARY, tone: lound, url: CANARY, to: [a@example.com]}
  - {id: b, type: slack, url: "${SLACK_b}", room: hall}
`)).stderr, "sources[0].kiosk_key: the type kiosk needs `kiosk_key`", "the type pager needs `room`", "did you mean `loud`",
		"the type pager takes no `url`", "the type pager takes no `to`", "the type slack takes no `room`")
	contains(t, w.try("check", w.file("shop: a\ndestinations: [{id: a, type: pager, rom: b}]")).stderr, "did you mean `room`")
}

func TestOnlyANewIdentityEndsAToyDestinationsPause(t *testing.T) {
	w, channel := toyWorld(t)
	w.start()
	w.apply(toyShop)
	c := w.apiFor("kavarna")
	c.call("PUT", "/destinations/beeper", `{"type":"pager","room":"closed"}`).status(http.StatusOK)
	w.sellAtKiosk("till", "CANARY-key", "1")
	c.call("PUT", "/destinations/beeper", `{"type":"pager","room":"closed","pin":"CANARY-2"}`).status(http.StatusOK, `"paused"`)
	lacks(t, c.call("PUT", "/destinations/beeper", `{"type":"pager","room":"hall"}`).status(http.StatusOK).body, `"paused"`)
	w.settle()
	equal(t, "what was sent", channel.last(), "hall/CANARY-2/CANARY-door: New order 1")
}

func TestToyAdaptersAreInTheConsole(t *testing.T) {
	w, channel := toyWorld(t)
	owner := w.openConsole(toyShop)
	form := owner.get(consoleBase+"/destinations").want(http.StatusOK, "Beeps in a room.").follow(`[^"]*type=pager`)
	contains(t, form.want(http.StatusOK, "Pager PIN", "Room", "Very loud", "Plug the pager in.").body, `<symbol id="i-pager" viewBox="0 0 24 24"><circle`)
	contains(t, owner.get("/assets/preview.css").body, ".pager { --tone: #123456; }", ".pv-pager")
	contains(t, owner.get(consoleBase+"/rules/new-orders").body, "pv-pager")

	refused := form.press("Save", url.Values{"pin": {"1"}}).want(http.StatusUnprocessableEntity)
	contains(t, refused.mistakeAt("room"), "needs")
	contains(t, form.press("Save", url.Values{"extras": {"no colon"}}).mistakeAt("extras"), "Name: value")
	form.press("Save", url.Values{"name": {"hall"}, "pin": {" CANARY-2 "}, "room": {"hall"}, "blink": {"true"}, "extras": {"Door: CANARY:3"}}).want(http.StatusOK, "was delivered")
	contains(t, channel.last(), "hall/CANARY-2/CANARY:3: ")

	before, page := w.run("export", "kavarna"), owner.get(consoleBase+"/destinations/hall")
	lacks(t, page.body, "CANARY")
	page = page.press("Save", nil).want(http.StatusOK)
	equal(t, "the shop after saving an untouched form", w.run("export", "kavarna"), before)
	contains(t, before, "blink: true")
	page.press("Save", url.Values{"room": {"attic"}}).want(http.StatusOK, "was delivered")
	contains(t, channel.last(), "attic/CANARY-2/CANARY:3: ")

	form = owner.get(consoleBase+"/sources").want(http.StatusOK, "Sales at the counter.").follow(`[^"]*type=kiosk`)
	form.want(http.StatusOK, "Kiosk key", "Type the address into the kiosk.", w.publicURL+"/webhooks/kavarna/kiosk")
	form.press("Connect", url.Values{"kiosk_key": {"CANARY-4"}, "counter": {"left"}}).want(http.StatusOK, "The source is saved")
	equal(t, "the answer", w.sellAtKiosk("kiosk", "CANARY-4", "1"), http.StatusOK)
	page = owner.get(consoleBase + "/sources/kiosk")
	contains(t, page.body, `value="left"`)
	lacks(t, page.body, "CANARY")
	owner.get(consoleBase+"/destinations/hall?lang=cs").want(http.StatusOK, "Místnost")
}

func TestToyAdaptersAreInTheAPI(t *testing.T) {
	w, channel := toyWorld(t)
	w.start()
	w.apply(toyShop)
	c := w.apiFor("kavarna") // which fails on a CANARY in any answer
	c.call("PUT", "/destinations/hall", `{"type":"pager","pin":"CANARY-2","room":"hall","blink":true,"extras":{"Door":"CANARY-3"}}`).status(http.StatusCreated)
	read := c.call("GET", "/destinations/hall", "").status(http.StatusOK, `"room":"hall"`, `"blink":true`)
	equal(t, "the ETag after writing back", c.call("PUT", "/destinations/hall", read.body).status(http.StatusOK).page.header.Get("ETag"), read.page.header.Get("ETag"))
	c.call("POST", "/destinations/hall/test", "").status(http.StatusOK, `"delivered":true`)
	contains(t, channel.last(), "hall/CANARY-2/CANARY-3: ")
	c.call("PUT", "/destinations/hall", `{"type":"pager","room":"hall","blink":"yes"}`).status(http.StatusUnprocessableEntity, "body.blink")
	c.call("PUT", "/destinations/hall", `{"type":"pager","room":"hall","extras":{"a":1}}`).status(http.StatusUnprocessableEntity, "body.extras")
	c.call("PUT", "/destinations/hall", `{"type":"pager"}`).status(http.StatusUnprocessableEntity, "body.room")
	c.call("PUT", "/sources/door", `{"type":"kiosk","kiosk_key":"CANARY-4","counter":"left"}`).status(http.StatusCreated)
	c.call("GET", "/sources/door", "").status(http.StatusOK, `"counter":"left"`)
	equal(t, "the answer", w.sellAtKiosk("door", "CANARY-4", "1"), http.StatusOK)

	var document openapi3.T
	must(0, json.Unmarshal([]byte(w.newWebClient().get("/api/v1/openapi.json").body), &document))(t)
	keys := document.Components.Schemas["Destination"].Value.Properties
	contains(t, keys["type"].Value.Description, "slack, ", " or pager")
	equal(t, "which are write-only", []bool{keys["pin"].Value.WriteOnly, keys["room"].Value.WriteOnly}, []bool{true, false})
	equal(t, "blink's type", keys["blink"].Value.Type.Slice(), []string{"boolean"})
	contains(t, document.Components.Schemas["Source"].Value.Properties["kiosk_key"].Value.Description, "Signs the kiosk's webhooks")
}

func TestAllDescriptionsAreSoundAndAgreeOnSharedKeys(t *testing.T) {
	w, _ := toyWorld(t)
	all := must(w.program().Offline(w.settings))(t).Validator.Types()
	names := map[string]bool{}
	for _, d := range slices.Concat(all.Sources, all.Destinations) {
		describetest.Check(t, d)
		equal(t, "whether "+d.Type+" is both a source and a channel, which would share words and icon", names[d.Type], false)
		names[d.Type] = true
	}
	for _, family := range []domain.Descriptions{all.Sources, all.Destinations} {
		for _, d := range family {
			for _, own := range d.Settings {
				if first, shared := domain.FindSetting(family.Settings(), own.Key); shared && (first.Kind != own.Kind || first.Secret != own.Secret) {
					t.Errorf("%s gives `%s` another kind or secrecy than other types do", d.Type, own.Key)
				}
			}
		}
	}
}
