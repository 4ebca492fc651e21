package main

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"notify/app"
	"notify/domain"
)

func TestPagesThatStopReadingSaySoAndKeepTheLatest(t *testing.T) {
	w := sqliteWorld(t)
	lists := strings.Fields("a b c d e f g")
	addresses := make([]string, domain.MaxRecipients)
	for i := range addresses {
		addresses[i] = fmt.Sprintf("r%d@example.com", i)
	}
	file := "shop: kavarna\nlanguage: en\nsources: [{id: eshop, type: shoptet, private_token: \"${SHOPTET_TOKEN}\"}]\n" +
		"rules: [{id: new, events: [order.created], to: [" + strings.Join(lists, ", ") + "]}, {id: paid, events: [order.paid], to: [sales]}]\n" +
		"destinations:\n  - {id: sales, type: slack, url: \"${SLACK_sales}\"}\n"
	for _, id := range lists {
		file += "  - {id: " + id + ", type: email, enabled: false, to: [" + strings.Join(addresses, ", ") + "]}\n"
	}
	owner := w.openConsole(file)
	order := w.shop.PlaceOrder()
	w.drain()
	w.shop.Pay(order.Code)
	w.drain()

	owner.get(consoleBase+"/story?of="+order.Code).want(http.StatusOK, "more entries than fit here", "Delivered to “sales”")
	w.apply(strings.ReplaceAll(file, "enabled: false", "enabled: true"))
	owner.get(consoleBase).want(http.StatusOK, "50 messages for “a” were not sent", "50 messages for “g” were not sent")
}

func TestManyFailuresAtOneDestinationHideNoneAtAnother(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		owner := w.openConsole(consoleShop)
		fail := func(destination string, count int) {
			must(0, app.Update(w.ctx, w.server.store, "kavarna", domain.Actor{}, func(_ app.View, change *app.Change) error {
				for range count {
					change.Append(domain.Entry{Fact: domain.DeliveryQueued{
						DeliverySpec: domain.DeliverySpec{ID: rand.Text(), Destination: destination, Event: domain.OrderCreated, Rules: []domain.RuleVersion{{Rule: "new"}}},
						Progress:     domain.Progress{Status: domain.DeadLetter, Fault: domain.FaultInternal},
					}}, nil)
				}
				return nil
			}))(t)
		}
		fail("boss", 2)
		fail("erp", 3)
		fail("sales", 10_050)
		fail("erp", 1)
		owner.get(consoleBase).want(http.StatusOK, "10,050 messages for “sales”", "2 messages for “boss”", "4 messages for “erp”")
	})
}
