package main

import (
	"fmt"
	"slices"
	"time"

	"notify/domain"
)

const (
	// longestSilence is how long something owed may be missing before the owner must have been told.
	longestSilence = 10 * time.Minute
	// wayOpensAfter is how long a way to the owner may stay unused once it is back: the longest time between two probes.
	wayOpensAfter = domain.LongestProbeDelay + time.Minute
)

// partOf has the ids of the destinations, by the names that the inbox knows.
var partOf = map[string]string{simSlack: "sales", simDiscord: "warehouse", simMail: "owner", simHTTP: "erp"}

const simSource = "eshop"

// missing is a new order that Notify knows of, and a destination that has not heard of it.
type missing struct {
	order *modelOrder
	to    string
}

func (s *simulation) quiet() bool {
	hour := s.now().UTC().Hour()
	return hour >= quietFrom || hour < quietUntil
}

func (s *simulation) missing() (all []missing) {
	for _, order := range s.orders {
		// An order that has changed its code or is gone may be announced in too many ways to tell here.
		if !order.askedFor || order.origin != originNew || order.deleted() || len(order.codes) > 1 {
			continue
		}
		for _, to := range audience[claimNew] {
			heard := slices.ContainsFunc(s.claims, func(c claim) bool { return c.kind == claimNew && c.to == to && c.code == order.code() })
			if !heard && (to != simDiscord || !s.quiet()) {
				all = append(all, missing{order, to})
			}
		}
	}
	return all
}

// toldOf reports whether the latest notice about a source or destination says that it is in trouble.
func (s *simulation) toldOf(part string) bool {
	for _, c := range slices.Backward(s.claims) {
		if c.code == part && (c.kind == claimConcern || c.kind == claimMended) {
			return c.kind == claimConcern
		}
	}
	return false
}

// wayOpen reports whether a notice could reach the owner other than at one destination.
func (s *simulation) wayOpen(except string) bool {
	return slices.ContainsFunc([]string{simSlack, simDiscord, simMail}, func(way string) bool {
		return way != except && !s.broken(way) && s.now().Sub(s.wellSince[way]) > wayOpensAfter && (way != simDiscord || !s.quiet())
	})
}

func (s *simulation) concerns() []domain.Concern {
	shop := must(s.server.store.View(s.ctx, s.shopID).Shop())(s.t)
	return must(s.server.use.console.Monitor.Concerns(s.ctx, shop))(s.t)
}

// watchSilence follows what is missing now, minute by minute. Whatever stays missing
// for ten minutes must have a concern and, if any way is open, a notice.
func (s *simulation) watchSilence() {
	watched := s.missing()
	for waited := time.Duration(0); ; waited += time.Minute {
		if s.broken(faultNotify) || s.broken(faultClock) {
			return
		}
		still, concerns := s.missing(), s.concerns()
		shown := func(m missing) bool {
			return slices.ContainsFunc(concerns, func(c domain.Concern) bool { return c.About == partOf[m.to] || c.About == simSource })
		}
		told := func(m missing) bool { return s.toldOf(partOf[m.to]) || s.toldOf(simSource) || !s.wayOpen(m.to) }
		watched = slices.DeleteFunc(watched, func(m missing) bool { return !slices.Contains(still, m) || shown(m) && told(m) })
		if len(watched) == 0 {
			return
		}
		if m := watched[0]; waited == longestSilence {
			s.leftovers = append(s.leftovers, fmt.Sprintf("%s has not heard of %s for ten minutes, on %s. Shown: %t. Told: %t",
				m.to, m.order, s.now().Format("Jan 2 15:04:05"), shown(m), told(m)))
			return
		}
		s.elapse(time.Minute)
	}
}

// wantHealth is for when all has arrived: there is no concern, and each that was reported has been called off.
func (s *simulation) wantHealth() {
	// An order that a list has named is asked for again for some hours, even if it is gone.
	for waits := 0; waits < 30 && slices.ContainsFunc(s.concerns(), func(c domain.Concern) bool { return c.Fault == domain.FaultEntityNotFound }); waits++ {
		s.elapse(10 * time.Minute)
		s.elapse(time.Minute)
	}
	for _, concern := range s.concerns() {
		s.leftovers = append(s.leftovers, fmt.Sprintf("all has arrived, and a concern is left: %s. %s", concern.Title(), concern.Advice()))
	}
	for _, part := range []string{simSource, "sales", "warehouse", "owner", "erp"} {
		if s.toldOf(part) {
			s.leftovers = append(s.leftovers, "the owner was never told that "+part+" works again")
		}
	}
}
