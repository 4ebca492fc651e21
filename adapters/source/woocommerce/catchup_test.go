package woocommerce_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/woosim"
	"notify/adapters/source/inbound"
	"notify/adapters/source/sourcetest"
	"notify/domain"
)

func TestAListAFetchAndAWebhookShowAnOrderAlike(t *testing.T) {
	f := newFixture(t, woosim.Config{Folder: "/shop"})
	f.follow(domain.OrderCreated, domain.OrderPaid)
	number := f.site.AddOrder(woosim.Order{Customer: 7})
	for _, change := range []func(string) bool{func(string) bool { return true }, f.site.Pay, f.site.Cancel} {
		change(number)
		sent := f.translate(f.deliver(1, 0)[0])[0].Detail
		fetched, err := f.fetch(domain.KindOrder, number)
		sourcetest.Must(t, err)
		sourcetest.Same(t, *sent, fetched)

		f.catchUp()
		listed, order := f.listed[len(f.listed)-1], sent.Order
		sourcetest.Same(t, domain.Order{
			ID: number, Number: number, UID: order.UID, Total: order.Total, Currency: "CZK", Status: order.Status,
			Paid: order.Paid, Cancelled: order.Cancelled, CreatedAt: order.CreatedAt, ChangedAt: order.ChangedAt,
		}, listed.Order)
		sourcetest.Same(t, []domain.Signal{{
			Entity: domain.Entity{Kind: domain.KindOrder, ID: number}, At: order.ChangedAt.Truncate(time.Second), Derive: true, Listed: true, Fetch: true,
		}}, f.translate(listed.Webhook))
	}
}

func TestListsAreReadFromTheWatermarkInEveryZoneAndVersion(t *testing.T) {
	for _, config := range []woosim.Config{
		{Offset: 13 * time.Hour}, {Offset: -11 * time.Hour}, {Quirks: woosim.Quirks{Old: true, MaxPerPage: 4}}, {Quirks: woosim.Quirks{Notice: notice}},
	} {
		f := newFixture(t, config)
		product := f.site.AddProduct(woosim.Product{Name: "Káva"})
		add := func(count int) (orders []string) {
			for range count {
				orders = append(orders, f.site.Sell())
				f.site.AddReview(woosim.Review{Product: product})
				f.site.AddCustomer(woosim.Customer{})
				f.advance(time.Second)
			}
			return orders
		}
		add(110)
		f.follow(domain.OrderCreated, domain.ReviewCreated, domain.CustomerCreated)
		want := add(25)
		f.catchUp()
		sourcetest.Same(t, want, f.listedIDs())
		found := map[domain.Kind]int{}
		for _, webhook := range f.recovered {
			signal := f.translate(webhook)[0]
			found[signal.Entity.Kind]++
			if signal.Detail.Review != nil {
				sourcetest.Same(t, "Káva", signal.Detail.Review.Product)
			}
		}
		sourcetest.Same(t, map[domain.Kind]int{domain.KindReview: 25, domain.KindCustomer: 25}, found)
	}
}

func TestNoOrderIsSkippedWhileRowsMoveBetweenPages(t *testing.T) {
	for seed := range uint64(30) {
		f, random := newFixture(t, woosim.Config{}), rand.New(rand.NewPCG(seed, 0))
		f.follow(domain.OrderCreated)
		var orders []string
		for range 40 {
			orders = append(orders, f.site.Sell())
			// Long runs share a second, so that later pages are needed.
			f.advance(time.Duration(random.IntN(12)/11) * time.Second)
		}
		edited := map[string]bool{}
		f.site.SetQuirks(woosim.Quirks{MaxPerPage: 5, Intercept: func(http.ResponseWriter, *http.Request) bool {
			defer f.lock()()
			if number := orders[random.IntN(len(orders))]; len(edited) < 10 && random.IntN(2) == 0 {
				edited[number] = f.site.SetStatus(number, []string{"processing", "trash"}[random.IntN(2)])
			}
			return false
		}})
		f.catchUp()
		unlock := f.lock()
		for _, number := range orders {
			if _, moved := edited[number]; !moved && !slices.Contains(f.listedIDs(), number) {
				t.Errorf("seed %d: order %s was skipped", seed, number)
			}
		}
		unlock()
	}
}

func TestAnOddRowOrAPageTooLargeForTheSiteHoldsUpNoOrder(t *testing.T) {
	f := newFixture(t, woosim.Config{})
	f.follow(domain.OrderCreated)
	odd := f.site.AddOrder(woosim.Order{Members: map[string]any{"total": []int{}}})
	want := []string{f.site.AddOrder(woosim.Order{Members: map[string]any{"billing": []int{}, "refunds": false}})}
	for range 25 {
		want = append(want, f.site.Sell())
	}
	crash := answering(http.StatusInternalServerError, "<html>Allowed memory size exhausted").Intercept
	f.site.SetQuirks(woosim.Quirks{Intercept: func(w http.ResponseWriter, r *http.Request) bool {
		return r.URL.Query().Get("per_page") == "100" && crash(w, r)
	}})
	f.catchUp()
	sourcetest.Same(t, want, f.listedIDs())
	sourcetest.Same(t, odd, f.translate(f.recovered[0])[0].Entity.ID)
}

func TestAnIdleShopCostsACallForEachListAndNoWrite(t *testing.T) {
	f := newFixture(t, woosim.Config{})
	f.follow(f.adapter.Yields()...)
	f.site.Sell()
	f.site.AddReview(woosim.Review{Product: f.site.AddProduct(woosim.Product{Stock: new(1)})})
	f.site.AddCustomer(woosim.Customer{})
	f.advance(time.Hour)
	f.catchUp()

	calls, writes, recovered := f.site.Calls(), f.writes, len(f.recovered)
	f.advance(time.Hour)
	needed, err := f.adapter.NeedsCheck(t.Context(), f, f.plan, false)
	sourcetest.Must(t, err)
	f.catchUp()
	sourcetest.Same(t, []any{false, 6, writes, recovered}, []any{needed, f.site.Calls() - calls, f.writes, len(f.recovered)})
}

func TestOnlyWhatWasShortBeforeTheWatermarkIsNotedAsABaseline(t *testing.T) {
	f := newFixture(t, woosim.Config{Quirks: woosim.Quirks{MaxPerPage: 2}})
	add := func(name string, parent int, stock *int) int {
		return f.site.AddProduct(woosim.Product{Name: name, Parent: parent, Stock: stock})
	}
	add("Ample", 0, new(3))
	add("Low", 0, new(2))
	later, shirt, mug := add("Later", 0, new(9)), add("Shirt", 0, nil), add("Mug", 0, new(0))
	add("S", shirt, new(0))
	add("Blue", mug, nil)
	f.advance(time.Hour)
	f.follow(domain.StockLow)
	f.advance(time.Second)
	f.site.SetStock(later, 1)
	f.catchUp()

	var got []string
	for _, webhook := range f.recovered {
		for _, signal := range f.translate(webhook) {
			if signal.Measured {
				got = append(got, fmt.Sprint(signal.Detail.Stock.Name, " ", signal.Baseline))
			}
		}
	}
	sourcetest.Same(t, []string{"Low true", "Shirt - S true", "Mug true", "Later false"}, got)
}

func TestEveryKindIsFetchedAndWhatIsInTheBinIsGone(t *testing.T) {
	f := newFixture(t, woosim.Config{})
	f.follow(domain.ProductUpdated)
	product := f.site.AddProduct(woosim.Product{Name: "Káva", SKU: "K", Stock: new(4)})
	id, page := strconv.Itoa(product), fmt.Sprintf("%s/?p=%d", f.site.URL(), product)
	customer := strconv.Itoa(f.site.AddCustomer(woosim.Customer{FirstName: "Jana", Email: "jana@example.com"}))
	review := strconv.Itoa(f.site.AddReview(woosim.Review{Product: product, Rating: 2, Reviewer: "Eva", Text: "1 < 2"}))
	fetch := func(kind domain.Kind, id string) domain.Detail {
		detail, err := f.fetch(kind, id)
		sourcetest.Must(t, err)
		return detail
	}
	sourcetest.Same(t, &domain.Product{ID: id, Name: "Káva", SKU: "K", Brand: "Pražírna", Price: sourcetest.Money(t, "249", "CZK"), Currency: "CZK", URL: page},
		fetch(domain.KindProduct, id).Product)
	sourcetest.Same(t, &domain.Stock{Name: "Káva", SKU: "K", Quantity: "4", Minimum: "2", URL: page}, fetch(domain.KindStock, id).Stock)
	sourcetest.Same(t, domain.Person{Name: "Jana", Email: "jana@example.com"}, fetch(domain.KindCustomer, customer).Customer.Person)
	sourcetest.Same(t, &domain.Review{ID: review, Rating: 2, Text: "1 < 2", Author: "Eva", Product: "Káva"}, fetch(domain.KindReview, review).Review)
	wordy := f.site.AddOrder(woosim.Order{Members: map[string]any{"customer_note": strings.Repeat("a", 1<<20)}})
	sourcetest.Same(t, inbound.MaxText, len(fetch(domain.KindOrder, wordy).Order.Note))

	f.site.SetStatus(wordy, "trash")
	f.site.EditProduct(product, func(product *woosim.Product) { product.Status = "trash" })
	for kind, id := range map[domain.Kind]string{domain.KindOrder: wordy, domain.KindStock: id, domain.KindCustomer: "1", domain.KindReview: "1"} {
		_, err := f.fetch(kind, id)
		f.wantFault(err, domain.FaultEntityNotFound)
	}
}

func TestAGuestIsNotCountedByASearchThatDoesNotFindThem(t *testing.T) {
	f := newFixture(t, woosim.Config{})
	detail, err := f.fetch(domain.KindOrder, f.site.Sell())
	sourcetest.Must(t, err)
	nothing := answering(http.StatusOK, "[]").Intercept
	f.site.SetQuirks(woosim.Quirks{Intercept: func(w http.ResponseWriter, r *http.Request) bool { return r.URL.Query().Has("search") && nothing(w, r) }})
	count, err := f.adapter.CountOrders(t.Context(), f, *detail.Order)
	sourcetest.Must(t, err)
	sourcetest.Same(t, 0, count)
}

// BenchmarkCatchUp includes the simulator, which sorts all its orders for each page.
func BenchmarkCatchUp(b *testing.B) {
	for _, count := range []int{500, 10_000} {
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			f := newFixture(b, woosim.Config{})
			f.need(domain.OrderCreated)
			for range count {
				f.site.Sell()
				f.advance(time.Second)
			}
			for b.Loop() {
				f.source.State.Memory, f.listed = nil, nil
				f.catchUp()
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*count), "µs/order")
			b.ReportMetric(float64(f.site.Calls())/float64(b.N), "calls")
		})
	}
}
