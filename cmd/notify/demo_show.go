package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/shoptetsim"
	"notify/app"
	"notify/domain"
)

const demoDays = 7

// pastClock runs some way behind another, and can be brought forward.
type pastClock struct {
	real   app.Clock
	behind atomic.Int64
}

func (c *pastClock) Now() time.Time { return c.real().Add(-time.Duration(c.behind.Load())) }

// skipTo never goes back, nor past the present.
func (c *pastClock) skipTo(at time.Time) {
	c.behind.Store(min(c.behind.Load(), max(int64(c.real().Sub(at)), 0)))
}

// errorsOnly keeps a week of log lines from burying the link.
type errorsOnly struct{ slog.Handler }

func (errorsOnly) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelError }

// show is the demo with a past, and a console whose buttons act on it. It implements console.Demo.
type show struct {
	*demo
	clock *pastClock
	// acting lets one button work at a time.
	acting sync.Mutex
	broken atomic.Bool
	// latest is the code of the order that the buttons pay and ship.
	latest string
}

func (p program) runShow(ctx context.Context, listen string, log *slog.Logger, out io.Writer) error {
	s, err := p.startShow(ctx, listen, log, demoDays)
	if err != nil {
		return err
	}
	link, err := s.use.commands.Links.IssueLink(ctx, demoShop, demoOperator)
	if err == nil {
		fmt.Fprintf(out, "A simulated Shoptet shop has been selling coffee for a week. Open its console:\n\n  %s?lang=en\n\n"+
			"The link works once. To sign in again, ask for one as %s; it arrives with all other messages at\n\n  %s\n\nPress Ctrl+C to stop.\n",
			link, demoOwner, s.inbox.PageURL())
		<-ctx.Done()
	}
	return errors.Join(err, s.stop())
}

func (p program) startShow(ctx context.Context, listen string, log *slog.Logger, days int) (*show, error) {
	s := &show{clock: &pastClock{real: p.clock}}
	s.clock.behind.Store(int64(time.Duration(days) * domain.Day))
	p.clock, p.show = s.clock.Now, s
	if probe, err := net.Listen("tcp", listen); err != nil || probe.Close() != nil {
		listen = anyPort
	}
	var err error
	if s.demo, err = p.startDemo(ctx, slog.New(errorsOnly{log.Handler()}), listen, showRules()); err != nil {
		return nil, err
	}
	if err := s.live(ctx); err != nil {
		return nil, errors.Join(err, s.stop())
	}
	return s, nil
}

func showRules() []domain.Rule {
	return []domain.Rule{
		{ID: "new-order", Template: "new-order", To: []string{"sales", "warehouse"}},
		{ID: "big-order", Template: "big-order", Params: map[string]string{"threshold": "2500"}, To: []string{"owner"}},
		{ID: "order-paid", Template: "order-paid", To: []string{"sales"}},
		{
			ID: "order-shipped", Name: "Odeslaná objednávka", Events: []domain.EventName{domain.OrderStatusChanged}, When: "order.fulfilled", To: []string{"sales"},
			Message: domain.MessageTemplate{Title: "Objednávka {{ order.number }} je na cestě", Color: "blue"},
		},
		{ID: "order-cancelled", Template: "order-cancelled", To: []string{"sales", "warehouse"}},
		{ID: "poor-review", Template: "poor-review", To: []string{"owner"}},
		{ID: "daily-summary", Template: "daily-summary", To: []string{"owner"}},
		{ID: "unpaid-list", Template: "unpaid-list", To: []string{"sales", "owner"}},
		{ID: "keramo", Template: "supplier-items", Params: map[string]string{"supplier": "Keramo"}, To: []string{"keramo"}},
		{
			ID: "gift-wrap", Name: "Dárkové balení",
			Events: []domain.EventName{domain.OrderCreated}, When: `lower(order.note) contains lower("dárek")`, To: []string{"warehouse"},
			Message: domain.MessageTemplate{Title: "Zabalit jako dárek: {{ order.number }}",
				Body: "**{{ order.customer.name }}** píše:\n> {{ order.note }}", Color: "purple"},
		},
	}
}

// rest lets the server do all that is due, and then what it had to wait a few seconds for behind a channel's rate limit or other work.
func (s *show) rest(ctx context.Context) error {
	if err := s.store.AwaitIdle(ctx); err != nil {
		return err
	}
	s.clock.skipTo(s.clock.Now().Add(10 * time.Second))
	return s.store.AwaitIdle(ctx)
}

// live has the shop trade through the real server, skipping from one moment to the next until the present.
func (s *show) live(ctx context.Context) error {
	if err := s.rest(ctx); err != nil {
		return err
	}
	shop, err := s.use.commands.Log.Shop(ctx, demoShop)
	if err != nil {
		return err
	}
	const opens, closes = 7, 22
	random, present := rand.New(rand.NewPCG(1, 2)), s.clock.real()
	// The failure that the overview asks to fix is that of the first order after this.
	failAfter := present.Add(-20 * time.Hour)
	var unpaid []string
	for turn, at := 0, s.clock.Now().In(shop.Zone()); ; turn++ {
		at = at.Add(time.Duration(10+random.IntN(150)) * time.Minute)
		if at.Hour() >= closes || at.Hour() < opens {
			at = domain.ClockTime(opens*60 + random.IntN(90)).After(at)
		}
		if err := s.passUntil(ctx, at); err != nil || at.After(present) {
			return err
		}
		switch roll := random.IntN(20); {
		case roll < 6 && len(unpaid) > 0:
			s.shop.Pay(unpaid[len(unpaid)-1])
			unpaid = unpaid[:len(unpaid)-1]
		case roll == 6 && len(unpaid) > 0:
			s.shop.Cancel(unpaid[0])
			unpaid = unpaid[1:]
		case roll == 7:
			s.shop.AddReview(shoptetsim.Review{Rating: 2 + 3*random.IntN(2), Text: "Káva výborná, balík šel pět dní.", Author: s.shop.SampleOrder().Customer})
		default:
			if at.After(failAfter) {
				s.inbox.Script("warehouse", inbox.Behaviour{Status: http.StatusBadRequest, Code: "50035", Times: 1})
				failAfter = present
			}
			unpaid = append(unpaid, s.placeOrder())
			if turn%9 == 4 {
				s.shop.RepeatLast()
			}
		}
		if err := s.rest(ctx); err != nil {
			return err
		}
	}
}

// passUntil stops on the way at the hour of the summary and the list, so that they come on time.
func (s *show) passUntil(ctx context.Context, at time.Time) error {
	const summary = domain.ClockTime(8 * 60)
	if due := summary.After(s.clock.Now().In(at.Location())); due.Before(at) {
		s.clock.skipTo(due)
		if err := s.rest(ctx); err != nil {
			return err
		}
	}
	s.clock.skipTo(at)
	return s.store.AwaitIdle(ctx)
}

func (s *show) placeOrder() (code string) {
	s.latest = s.shop.PlaceOrder().Code
	return s.latest
}

func (s *show) InboxURL() string { return s.inbox.PageURL() }

func (s *show) Broken() bool { return s.broken.Load() }

func (s *show) Act(ctx context.Context, act string) error {
	s.acting.Lock()
	defer s.acting.Unlock()
	switch act {
	case "order":
		s.placeOrder()
	case "pay":
		s.shop.Pay(s.latest)
	case "ship":
		s.shop.SetStatus(s.latest, shoptetsim.StatusShipped)
	case "repeat":
		s.shop.RepeatLast()
	case "break":
		s.inbox.Revoke("sales")
		s.broken.Store(true)
		s.placeOrder()
	case "mend":
		s.inbox.Fix("sales")
		s.broken.Store(false)
	default:
		return domain.Errorf(domain.NotFound, "the demo has no such button")
	}
	return s.store.AwaitIdle(ctx)
}
