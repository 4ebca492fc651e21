package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/shoptetsim"
)

const (
	scriptLength = 30

	orderDetail = "GET /api/orders/{code}"
	orderList   = "GET /api/orders"
)

// scriptSteps is all that can happen. A step that does not fit the moment does nothing.
var scriptSteps = []struct {
	weight int
	play   func(*simulation)
}{
	{12, (*simulation).placeOrder},
	{1, (*simulation).sellAtCashDesk},
	{10, (*simulation).payOrUnpay},
	{5, (*simulation).cancelOrRestore},
	{2, (*simulation).deleteOrder},
	{3, (*simulation).reuseCode},
	{2, (*simulation).renumber},
	{1, (*simulation).importOrders},
	{3, (*simulation).massEdit},
	{3, (*simulation).repeatWebhook},
	{7, (*simulation).breakAPI},
	{3, (*simulation).answerFromBefore},
	{2, (*simulation).refuseAccessToken},
	{1, (*simulation).hangAPI},
	{4, (*simulation).breakDestination},
	{2, (*simulation).stopNotify},
	{2, (*simulation).stepClock},
}

func (s *simulation) playStep(number int, skipped bool) {
	s.random = rand.New(rand.NewPCG(s.seed, uint64(number)+1))
	// Changes are at least a second apart, since Shoptet's times tell no more.
	s.elapse(s.someTime(10 * time.Hour))
	if skipped {
		return
	}
	var lots []func(*simulation)
	for _, step := range scriptSteps {
		lots = append(lots, slices.Repeat([]func(*simulation){step.play}, step.weight)...)
	}
	oneOf(s, lots...)(s)
	s.rest()
	s.deleteFirstMessage()
	s.watchSilence()
	if s.server != nil {
		s.wantListedAsJudged()
	}
}

func oneOf[T any](s *simulation, choices ...T) T { return choices[s.random.IntN(len(choices))] }

func (s *simulation) chance(oneIn int) bool { return s.random.IntN(oneIn) == 0 }

func (s *simulation) between(least, limit time.Duration) time.Duration {
	return (least + time.Duration(s.random.Int64N(int64(limit-least)+1))).Truncate(time.Second)
}

// someTime is as often seconds or minutes as it is anything up to the longest.
func (s *simulation) someTime(longest time.Duration) time.Duration {
	return s.between(time.Second, min(longest, oneOf(s, 10*time.Second, 30*time.Minute, longest)))
}

// someOrder picks an order that exists and fits, most often the latest, so that things pile up on one. It may return nil.
func (s *simulation) someOrder(fits func(*modelOrder) bool) *modelOrder {
	orders := slices.DeleteFunc(slices.Clone(s.orders), func(order *modelOrder) bool { return order.deleted() || !fits(order) })
	switch {
	case len(orders) == 0:
		return nil
	case s.chance(3):
		return oneOf(s, orders...)
	default:
		return orders[len(orders)-1]
	}
}

func editable(order *modelOrder) bool { return !order.cashDesk }

func removable(order *modelOrder) bool { return order.origin != originImport }

// webhookFate is what becomes of the webhooks of one change.
type webhookFate struct {
	option shoptetsim.Option
	words  string
}

var (
	fateSent    = webhookFate{}
	fateLost    = webhookFate{shoptetsim.Silently, ", with no webhook"}
	fateDropped = webhookFate{shoptetsim.Undeliverable, ", and the webhook never gets through"}
	fateDelayed = webhookFate{shoptetsim.Held, ", and the webhook is delayed"}
)

func (s *simulation) someFate() webhookFate {
	fate := oneOf(s, fateSent, fateSent, fateSent, fateSent, fateLost, fateDropped, fateDelayed, fateDelayed)
	if fate == fateDelayed && !s.broken(faultWebhooks) {
		s.startFault(faultWebhooks, s.someTime(8*time.Hour), s.shop.Release)
	}
	return fate
}

// someMassOption says how a mass event and its single twins come.
func (s *simulation) someMassOption() (shoptetsim.Option, string) {
	switch s.random.IntN(3) {
	case 0:
		return shoptetsim.MassOnly, "mass event only"
	case 1:
		return shoptetsim.StampedApart, "mass event first"
	default:
		return shoptetsim.StampedApart | shoptetsim.SinglesFirst, "singles first"
	}
}

// makeOrder makes up an order whose total no other has, so that a message's total tells which order it is about.
func (s *simulation) makeOrder() shoptetsim.Order {
	order := s.shop.SampleOrder()
	s.ordersMade++
	price := int64(1+s.random.IntN(4))*1000_00 + int64(s.ordersMade)*1_00 + oneOf[int64](s, 0, 50)
	order.Items, order.ShippingPrice = order.Items[:1], 0
	order.Items[0].Quantity, order.Items[0].UnitPrice = 1, price
	order.Rounding = price % 100
	order.Marked, order.NoGUID, order.MethodsListedOnly = s.chance(4), s.chance(10), s.chance(4)
	if s.chance(5) {
		order.Odd = map[string]string{oneOf(s, "shipping", "paymentMethod", "email", "adminUrl"): "[]"}
	}
	return order
}

func (s *simulation) placeOrder() { s.placeAs("") }

// placeAs places an order under a code, or under the next one.
func (s *simulation) placeAs(code string) {
	order, fate := s.makeOrder(), s.someFate()
	order.Code, order.Paid = code, s.chance(5)
	placed := s.add(s.shop.Place(order, fate.option), originNew)
	s.describe("%s is placed (paid: %t, guid: %t, odd: %v)%s", placed, order.Paid, !order.NoGUID, order.Odd, fate.words)
}

func (s *simulation) sellAtCashDesk() {
	order, fate := s.makeOrder(), s.someFate()
	order.CashDesk, order.Marked, order.Status, order.Customer = true, false, shoptetsim.StatusDone, shoptetsim.Customer{}
	s.describe("%s is sold at the cash desk%s", s.add(s.shop.Place(order, fate.option), originNew), fate.words)
}

func (s *simulation) payOrUnpay() {
	if order := s.someOrder(editable); order != nil {
		s.togglePayment(order)
	}
}

func (s *simulation) togglePayment(order *modelOrder) {
	fate, paid, marked := s.someFate(), !order.paid.stands(), s.chance(2)
	s.shop.Edit(order.code(), func(o *shoptetsim.Order) { o.Paid, o.Marked = paid, marked }, fate.option)
	s.setPaid(order, paid, fate != fateLost)
	s.describe("%s is now paid: %t%s", order, paid, fate.words)
}

func (s *simulation) cancelOrRestore() {
	order := s.someOrder(editable)
	if order == nil {
		return
	}
	fate, status := s.someFate(), shoptetsim.StatusCancelled
	if order.cancelled.stands() {
		status = shoptetsim.StatusProcessing
	}
	s.shop.SetStatus(order.code(), status, fate.option)
	s.setCancelled(order, status == shoptetsim.StatusCancelled)
	s.describe("%s is now cancelled: %t%s", order, order.cancelled.stands(), fate.words)
}

func (s *simulation) deleteOrder() {
	if order := s.someOrder(removable); order != nil {
		s.remove(order)
	}
}

func (s *simulation) remove(order *modelOrder) {
	fate := s.someFate()
	s.shop.DeleteOrder(order.code(), fate.option)
	s.noteDeletion(order, s.canAsk())
	s.describe("%s is deleted%s", order, fate.words)
}

// reuseCode gives a new order a code that is free again, and frees one if need be.
func (s *simulation) reuseCode() {
	free := s.freedCodes()
	if len(free) == 0 {
		order := s.someOrder(removable)
		if order == nil {
			return
		}
		s.remove(order)
		s.rest()
		s.elapse(s.someTime(time.Hour))
		free = []string{order.code()}
	}
	s.placeAs(oneOf(s, free...))
}

// renumber spares orders without a guid, which nothing would tie to their former selves.
func (s *simulation) renumber() {
	order := s.someOrder(func(order *modelOrder) bool { return removable(order) && order.hasGUID })
	if order == nil {
		return
	}
	fate, code := s.someFate(), fmt.Sprintf("R-%d", s.moment)
	s.describe("%s is renumbered to %s%s", order, code, fate.words)
	s.shop.Renumber(order.code(), code, fate.option)
	s.noteNewCode(order, code)
}

func (s *simulation) importOrders() {
	mass, massWords := s.someMassOption()
	fate := s.someFate()
	if fate == fateLost {
		// Old orders are in no list of recent ones, so without any webhook nobody could know of them.
		fate = fateDropped
	}
	codes := s.shop.ImportSamples(2+s.random.IntN(3), func(order *shoptetsim.Order) {
		*order = s.makeOrder()
		order.CreatedAt, order.Paid = s.now().Add(-s.between(40*24*time.Hour, 700*24*time.Hour)), s.chance(2)
	}, mass, fate.option)
	imported := mapped(codes, func(code string) *modelOrder { return s.add(s.shop.Order(code), originImport) })
	s.describe("%s are imported (%s)%s", imported, massWords, fate.words)
}

func (s *simulation) massEdit() {
	var orders []*modelOrder
	for range 4 {
		if order := s.someOrder(func(order *modelOrder) bool { return editable(order) && !slices.Contains(orders, order) }); order != nil {
			orders = append(orders, order)
		}
	}
	mass, massWords := s.someMassOption()
	fate, codes := s.someFate(), mapped(orders, (*modelOrder).code)
	if s.chance(2) {
		s.shop.PayAll(codes, mass, fate.option)
		for _, order := range orders {
			s.setPaid(order, true, fate != fateLost)
		}
		s.describe("%s are paid at once (%s)%s", orders, massWords, fate.words)
		return
	}
	status := oneOf(s, shoptetsim.StatusCancelled, shoptetsim.StatusShipped)
	s.shop.EditAll(codes, func(order *shoptetsim.Order) { order.Status = status }, mass, fate.option)
	for _, order := range orders {
		s.setCancelled(order, status == shoptetsim.StatusCancelled)
	}
	s.describe("%s get the status %q at once (%s)%s", orders, status.Name, massWords, fate.words)
}

func (s *simulation) repeatWebhook() {
	sent := slices.DeleteFunc(s.shop.Notifications(), func(n shoptetsim.Notification) bool { return n.Attempts == 0 })
	if len(sent) == 0 {
		return
	}
	s.shop.Repeat(oneOf(s, sent...))
	s.describe("a webhook comes again: %s", s.shop.LastWebhook().Body)
}

// badAnswers can meet any endpoint, for any length of time.
var badAnswers = []shoptetsim.Failure{
	{Shape: shoptetsim.HTMLPage},
	{Shape: shoptetsim.HTMLPage, Status: http.StatusForbidden},
	{Shape: shoptetsim.HTMLPage, Status: http.StatusNotFound},
	{Shape: shoptetsim.Redirect},
	{Shape: shoptetsim.CutJSON},
	{Shape: shoptetsim.EmptyBody},
	{Shape: shoptetsim.Cutoff},
	{Status: http.StatusInternalServerError},
	{Status: http.StatusServiceUnavailable},
	{Status: http.StatusLocked},
	{Status: http.StatusTooManyRequests},
}

func (s *simulation) breakAPI() {
	if s.broken(faultAPI) {
		return
	}
	failure, length := oneOf(s, badAnswers...), s.someTime(30*time.Hour)
	failure.Endpoint, failure.Times = oneOf(s, "", "", orderDetail, orderDetail, orderList), oneOf(s, 0, 0, 1, 3)
	switch s.random.IntN(6) {
	case 0:
		failure = shoptetsim.Failure{Endpoint: orderDetail, Shape: shoptetsim.Stale, Times: oneOf(s, 1, 2)}
	case 1:
		failure = shoptetsim.Failure{Endpoint: orderDetail, Status: http.StatusNotFound, Code: "order-not-found", Times: oneOf(s, 1, 3)}
	}
	if failure.Endpoint == orderDetail && failure.Status >= http.StatusInternalServerError {
		// An order that alone gets 5xx through all the retry delays is announced without its detail, as documented.
		length = min(length, 30*time.Minute)
	}
	s.failAPI(failure, length)
}

// answerFromBefore reports an update that changed nothing, as Shoptet does, and answers its fetch with the state before the last change.
func (s *simulation) answerFromBefore() {
	order := s.someOrder(func(order *modelOrder) bool { return order.paid.stands() || order.cancelled.stands() })
	if order == nil || !s.canAsk() {
		return
	}
	s.shop.Fail(shoptetsim.Failure{Endpoint: orderDetail, Shape: shoptetsim.Stale, Times: oneOf(s, 1, 2, 6)})
	s.apiFailed = true
	s.startFault(faultAPI, s.someTime(time.Hour), s.shop.Fix)
	s.shop.Emit("order:update", order.code())
	s.describe("%s is reported as updated, and the API answers with its earlier state", order)
}

func (s *simulation) refuseAccessToken() {
	if !s.addOn || s.broken(faultAPI) {
		return
	}
	s.shop.ExpireAPITokens()
	s.failAPI(shoptetsim.Failure{Endpoint: shoptetsim.AccessTokenEndpoint, Status: http.StatusUnauthorized, Times: oneOf(s, 0, 1)}, s.someTime(30*time.Hour))
}

func (s *simulation) failAPI(failure shoptetsim.Failure, length time.Duration) {
	s.shop.Fail(failure)
	s.apiFailed = true
	s.startFault(faultAPI, length, s.shop.Fix)
	s.describe("the API answers %q with %s (times: %d, where 0 is all)", failure.Endpoint, describeFailure(failure), failure.Times)
	// A short fault would seldom meet a call by chance.
	if s.chance(2) {
		oneOf(s, (*simulation).placeOrder, (*simulation).payOrUnpay, (*simulation).cancelOrRestore)(s)
	}
}

func describeFailure(failure shoptetsim.Failure) string {
	shape := map[shoptetsim.Shape]string{
		shoptetsim.Refusal: "a refusal", shoptetsim.HTMLPage: "an HTML page", shoptetsim.Redirect: "a redirect", shoptetsim.CutJSON: "cut JSON",
		shoptetsim.EmptyBody: "an empty body", shoptetsim.Stale: "a stale state", shoptetsim.Cutoff: "a cut connection",
	}[failure.Shape]
	return strings.TrimSuffix(fmt.Sprint(shape, " ", failure.Status), " 0")
}

// hangAPI keeps the fetch of a new order waiting, and may cut it off in the end. Notify's timeouts run in real time, so they are not waited for.
func (s *simulation) hangAPI() {
	if !s.canAsk() {
		return
	}
	release, before := s.shop.Hang(), s.shop.Stats().Requests
	s.describe("the API hangs")
	order := s.add(s.shop.Place(s.makeOrder()), originNew)
	s.describe("%s is placed", order)
	// No call comes while Notify still waits out an earlier fault.
	ctx, cancel := context.WithTimeout(s.ctx, 50*time.Millisecond)
	defer cancel()
	_ = s.shop.Wait(ctx, func() bool { return s.shop.Stats().Requests > before })
	s.clock.Advance(time.Second)
	s.togglePayment(order)
	if s.chance(2) {
		s.shop.Fail(shoptetsim.Failure{Shape: shoptetsim.Cutoff, Times: 2})
		s.apiFailed = true
		s.startFault(faultAPI, time.Second, s.shop.Fix)
	}
	release()
}

func (s *simulation) breakDestination() {
	name, length := oneOf(s, simSlack, simDiscord, simMail, simHTTP), s.someTime(40*time.Hour)
	if s.broken(name) || name == simHTTP && s.now().Before(s.httpSparedUntil) {
		return
	}
	if name == simHTTP {
		// It keeps its five attempts, so its outages are shorter than the retry delays, and far apart.
		length, s.httpSparedUntil = min(length, 30*time.Minute), s.now().Add(6*time.Hour)
	}
	s.describe("%s is down", name)
	s.failed[partOf[name]] = true
	if name == simMail {
		s.inbox.MailDown()
		s.startFault(name, length, s.inbox.MailUp)
		return
	}
	s.inbox.Script(name, oneOf(s, inbox.Behaviour{Status: http.StatusServiceUnavailable}, inbox.Behaviour{Drop: true}))
	s.startFault(name, length, func() { s.inbox.Fix(name) })
}

func (s *simulation) stopNotify() {
	if s.broken(faultNotify) {
		return
	}
	s.describe("Notify is stopped")
	s.stop()
	s.startFault(faultNotify, s.someTime(20*time.Hour), s.start)
}

func (s *simulation) stepClock() {
	if s.broken(faultClock) {
		return
	}
	s.describe("Notify's clock is an hour ahead")
	s.startFault(faultClock, s.between(time.Second, 20*time.Second), func() { s.skewClock(0) })
	s.skewClock(time.Hour)
	s.rest()
	if s.chance(2) {
		oneOf(s, (*simulation).placeOrder, (*simulation).payOrUnpay)(s)
	}
}
