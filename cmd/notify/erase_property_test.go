package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/shoptetsim"
	"notify/adapters/sandbox/vendors"
	"notify/domain"
)

var erasureSeeds = flag.Int("erasure-seeds", 4, "how many random histories a buyer is erased from")

// buyerHistory is a random history of several buyers' orders in every source.
type buyerHistory struct {
	*world
	random *rand.Rand
	lastID int64
	// sequels are what may yet happen to the orders so far.
	sequels []func()
	// placed has the orders, each as "NUMBER of NAME", by their buyer's mark.
	placed map[string][]string
	// zdenasCodes are her orders at Shoptet.
	zdenasCodes []string
}

func (h *buyerHistory) id() int64 {
	h.lastID++
	return 7000 + h.lastID
}

func (h *buyerHistory) chance(percent int) bool { return h.random.IntN(100) < percent }

// buy places an order in some source. At times its address is mistyped, and corrected at once.
func (h *buyerHistory) buy(b buyer) {
	first, id, now := b, h.id(), h.clock.Now()
	if h.chance(40) {
		first = b.mistyped()
	}
	number := ""
	switch h.random.IntN(8) {
	case 0, 1:
		number = h.buyAtShoptet(first, b)
	case 2:
		number = fmt.Sprintf("#%d", id)
		h.later(h.shopifyOrder("orders/create", id, now, first), h.shopifyOrder("orders/updated", id, now, b, "dvakrát", "třikrát"),
			func() { h.later(h.shopifyRefund(h.id(), id, b)) },
			func() { h.shopifyOrder("orders/paid", id, now, buyer{mark: b.mark}, `"pending"`, `"paid"`) })
	case 3:
		number = fmt.Sprint(id)
		h.later(h.wooOrder("order.created", id, now, first), h.wooOrder("order.updated", id, now, b, "Brno", "Zlín"), func() {
			refund := fmt.Sprintf(`"refunds":[{"id":%d,"reason":"the account of %s","total":"-10.00"}]`, h.id(), b.mark)
			h.wooOrder("order.updated", id, now, buyer{mark: b.mark}, `"refunds":[]`, refund, `"on-hold"`, `"processing"`)
		})
	case 4:
		charge := fmt.Sprintf(`"id":"ch_%d","object":"charge","payment_intent":"pi_3Q%[1]d","billing_details":{"name":"Kim %s","email":%q}`, id, b.mark, b.email)
		intent := fmt.Sprintf(`"id":"pi_3Q%d","object":"payment_intent","shipping":{"name":"Kim %s"}`, id, b.mark)
		h.later(h.stripeEvent(h.id(), "payment_intent.created", intent), h.stripeCheckout(id, first), h.stripeEvent(h.id(), "charge.updated", charge),
			func() { h.later(h.stripeDispute(h.id(), id, b)) })
	case 5:
		// Staff enter everybody's orders under one account.
		number = fmt.Sprint(id)
		h.wooOrderOfAccount("order.created", id, now, b)
		h.later(func() { h.wooOrderOfAccount("order.updated", id, now, first) })
	case 6:
		// Everybody's payments quote the same order.
		h.stripeIntent(h.id(), id, b.mark)
		h.stripeCharge(id, b.email, b.mark)
		h.later(func() { h.stripeDispute(h.id(), id, b) })
	default:
		// Agovena names no buyer, but a body may hold anything.
		request := vendors.Agovena{}.Sale(id, agovenaSecret, now)
		h.sendAgovenaBody(strings.Replace(string(request.Body), `"status"`, fmt.Sprintf(`"remark":"%s <%s>","status"`, b.mark, b.email), 1))
		h.settle()
	}
	if number != "" {
		h.placed[b.mark] = append(h.placed[b.mark], number+" of Kim "+b.mark)
	}
}

func (h *buyerHistory) buyAtShoptet(first, b buyer) (code string) {
	if first == b {
		code = h.placeAtShoptet(b, []shoptetsim.Option{0, 0, shoptetsim.WithPayload, shoptetsim.Silently}[h.random.IntN(4)])
	} else {
		code = h.placeAtShoptet(first)
		h.advance(2 * time.Second)
		h.shop.Edit(code, func(order *shoptetsim.Order) { order.Customer = b.atShoptet() })
	}
	if b == zdena {
		h.zdenasCodes = append(h.zdenasCodes, code)
	}
	h.later(func() { h.shop.Pay(code) }, func() { h.shop.RecordPayment(code) }, func() { h.shop.IssueInvoice(code) },
		func() { h.shop.Ship(code) }, func() { h.shop.Cancel(code, shoptetsim.Silently) })
	return code
}

func (h *buyerHistory) later(sequels ...func()) { h.sequels = append(h.sequels, sequels...) }

func (h *buyerHistory) step(buyers []buyer) {
	switch dice := h.random.IntN(20); {
	case dice < 7:
		h.buy(buyers[h.random.IntN(len(buyers))])
	case dice < 14 && len(h.sequels) > 0:
		i := h.random.IntN(len(h.sequels))
		sequel := h.sequels[i]
		h.sequels = slices.Delete(h.sequels, i, i+1)
		sequel()
	case dice == 14:
		h.shop.Fail(shoptetsim.Failure{Status: 503, Times: 3})
	case dice == 15:
		h.inbox.Script("owner@example.com", inbox.Behaviour{Status: 451, Times: 2})
		h.inbox.Script("erp", inbox.Behaviour{Status: 400, Times: 1})
	default:
		h.advance(time.Duration(1+h.random.IntN(4)) * time.Minute)
	}
	h.advance(time.Second)
}

// payloadsOfOthers lists the payloads that have someone else's data, and none of Zdena's.
func (h *buyerHistory) payloadsOfOthers() (ids []domain.EntryID) {
	for id, text := range h.payloadTexts() {
		if !strings.Contains(text, zdena.mark) && (strings.Contains(text, others[0].mark) || strings.Contains(text, others[1].mark)) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

// recognisedOrders lists those of Zdena's orders at Shoptet that Notify has read under her address.
func (h *buyerHistory) recognisedOrders() (codes []string) {
	for _, text := range h.payloadTexts() {
		for _, code := range h.zdenasCodes {
			if strings.Contains(text, `"number":"`+code) && strings.Contains(text, `"`+zdena.email) {
				codes = append(codes, code)
			}
		}
	}
	return codes
}

func TestABuyerWhoIsErasedAtAnyMomentIsNowhereAndOthersAreUntouched(t *testing.T) {
	t.Parallel()
	for seed := range uint64(*erasureSeeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			if seed == 0 {
				eachEngine(t, func(_ *testing.T, w *world) { eraseFromRandomHistory(w, seed) })
			} else {
				eraseFromRandomHistory(sqliteWorld(t), seed)
			}
		})
	}
}

func eraseFromRandomHistory(w *world, seed uint64) {
	t, h := w.t, &buyerHistory{world: w, random: rand.New(rand.NewPCG(seed, 16)), placed: map[string][]string{}}
	w.apply(everySource + everyUse)
	w.start()
	h.buy(zdena)
	for range 10 + h.random.IntN(40) {
		h.step(append([]buyer{zdena, zdena}, others...))
	}
	// Erasure must not depend on the sources that there are now.
	removed := h.chance(50)
	if removed {
		w.apply(strings.NewReplacer(storeSource, "", cardsSource, "", "id: web, type: woocommerce", "id: web, type: stripe").Replace(everySource) + everyUse)
	}
	exported := w.run("export", "kavarna", "--customer", zdena.email)
	lacks(t, exported, others[0].mark, others[1].mark, "team@", "owner@", "BuyersKey")
	theirs, recognised, sent, fetched := h.payloadsOfOthers(), h.recognisedOrders(), w.sentFromNow(), w.fetchedFromNow()

	earlier := w.clock.Now().Add(-time.Second)
	w.eraseBuyer(zdena)
	equal(t, "the payloads of others", h.payloadsOfOthers(), theirs)
	if removed {
		w.apply(everySource + everyUse)
	}
	h.later(func() { h.shopifyOrder("orders/updated", h.id(), earlier, zdena) }, func() { h.wooOrder("order.updated", h.id(), earlier, zdena) })
	for range 15 {
		h.step(others)
	}
	w.run("replay", "--shop", "kavarna")
	w.run("reprocess")
	w.pass(90*time.Minute, 5*time.Minute) // long enough for catching up after failures, and for the digest that follows

	for id, text := range h.payloadTexts() {
		if strings.Contains(text, zdena.mark) || strings.Contains(text, `"zdena.k`) {
			t.Errorf("entry %d still has her data: %.600s", id, text)
		}
	}
	lacks(t, sent(), zdena.mark, `"zdena.k`)
	lacks(t, fetched(), recognised...)
	for _, other := range others {
		for _, order := range h.placed[other.mark] {
			equal(t, "messages about "+order, strings.Count(strings.Join(titles(w.received("team@example.com")), "\n"), "New "+order), 1)
			contains(t, allText(w.received("owner@example.com")), "Listed "+order)
		}
	}

	h.placed[zdena.mark] = nil
	for h.placed[zdena.mark] == nil {
		h.buy(zdena)
	}
	w.pass(30*time.Minute, 5*time.Minute)
	contains(t, sent(), "New "+h.placed[zdena.mark][0])
	w.mustRebuildAndVerify()
}
