package rules_test

import (
	"testing"
	"time"

	"notify/adapters/sandbox/testshop"
	"notify/app"
	"notify/domain"
)

func onEvent(event domain.EventName) string {
	return testshop.Sources + testshop.Destinations + "rules: [{id: only, events: [" + string(event) + "], to: [sales]}]"
}

func TestATaskThatBeganBeforeAChangeGetsItsOwnRulesAndLeavesTheNewOnesCached(t *testing.T) {
	s := testshop.New(t)
	before := s.Apply(onEvent(domain.OrderCreated)).Task().Shop
	after := s.Apply(onEvent(domain.OrderPaid)).Task().Shop
	cached := s.Rules.For(after)

	testshop.Equal(t, "the old rules' needs", s.Rules.Needs(before, "billing"), []domain.EventName{domain.OrderCreated})
	testshop.Equal(t, "the new ones'", cached.Needs["billing"], []domain.EventName{domain.OrderPaid})
	testshop.Equal(t, "still cached", s.Rules.For(after) == cached, true)
}

// Another node may have erased the first, so this one was never told to forget it.
func TestAShopDoesNotGetTheRulesOfAnErasedNamesake(t *testing.T) {
	s := testshop.New(t).Apply(onEvent(domain.OrderCreated))
	testshop.Equal(t, "erasing", s.Try(&app.Change{ShopID: testshop.ID, DestroyShop: true}), nil)
	s.Advance(time.Second)

	s.Apply(onEvent(domain.OrderPaid))

	testshop.Equal(t, "needs", s.Rules.Needs(s.Task().Shop, "billing"), []domain.EventName{domain.OrderPaid})
}

func TestARuleIsReadFromTheLogAsItWas(t *testing.T) {
	s := testshop.New(t).Apply(onEvent(domain.OrderCreated)).Apply(onEvent(domain.OrderPaid)).Apply(testshop.Sources)

	for version, event := range map[int]domain.EventName{1: domain.OrderCreated, 2: domain.OrderPaid, 0: domain.OrderPaid} {
		rule := testshop.Must(s.Rules.AsItWas(s.Task().View, s.Task().Shop, domain.RuleVersion{Rule: "only", Version: version}))
		testshop.Equal(t, "events", rule.Trigger.Events, []domain.EventName{event})
	}
}

func TestAStoredRuleThatNoLongerCompilesStillAnnouncesItsEvents(t *testing.T) {
	s := testshop.New(t)
	shop := s.Parse(onEvent(domain.OrderPaid))
	shop.Rules[0].When = "order.removed_in_this_release"

	rule := s.Rules.Compile(&shop).Rules[0]

	testshop.Equal(t, "broken", rule.Broken(), true)
	testshop.Equal(t, "events", rule.Trigger.Events, []domain.EventName{domain.OrderPaid})
	testshop.Equal(t, "sends", rule.Evaluate(domain.Event{Name: domain.OrderPaid}).Result.Sends(), true)
}
