package health_test

import (
	"testing"
	"time"

	"notify/adapters/sandbox/testshop"
	"notify/app"
	"notify/app/deliver"
	"notify/app/health"
	"notify/domain"
)

const twoChats = testshop.Sources + `
destinations:
  - {id: sales, type: slack, url: "https://hooks.slack.com/services/T/B/sales"}
  - {id: office, type: slack, url: "https://hooks.slack.com/services/T/B/office"}
` + testshop.Rules

// lose makes a dead letter of a new order's message.
func lose(t *testing.T, s *testshop.Shop, order int64) {
	t.Helper()
	s.Sell(order)
	sends, change := testshop.Pending[domain.SendMessage](s), s.Task().Change()
	deliver.Sender{}.GiveUp(change, sends[len(sends)-1])
	testshop.Equal(t, "giving up", s.Try(change), nil)
}

// counter writes notices as usual, and keeps their counts.
type counter struct {
	deliver.NoticeWriter
	counts []int
}

func (c *counter) Notice(notice domain.Notice, locale domain.Locale) domain.Message {
	c.counts = append(c.counts, notice.Count)
	return c.NoticeWriter.Notice(notice, locale)
}

func TestADeadLetterThatComesDuringAReportIsInTheNextAnHourLater(t *testing.T) {
	s := testshop.New(t).Apply(twoChats)
	notices, reporter := &counter{NoticeWriter: s.Notifier.Writer}, health.Reporter{Store: s, Notifier: s.Notifier}
	reporter.Notifier.Writer = notices
	report := func() *app.Change {
		return testshop.Must(reporter.ReportDeadLetters(t.Context(), s.Task(), domain.ReportDeadLetters{}))
	}
	lose(t, s, 1)
	lose(t, s, 2)

	first := report()
	s.Advance(time.Second)
	lose(t, s, 3)
	testshop.Equal(t, "the first report", s.Try(first), nil)
	testshop.Equal(t, "who is told", first.Tasks[0].Command.(domain.SendMessage).Destination, "office")

	testshop.Equal(t, "when the next is due", report().Tasks[0].Due, first.Now.Add(deliver.ReportInterval))
	s.Advance(deliver.ReportInterval)
	testshop.Equal(t, "the second report", s.Try(report()), nil)
	testshop.Equal(t, "counts", notices.counts, []int{2, 1})
}

func TestTheOverviewNamesWhatNeedsAttention(t *testing.T) {
	s := testshop.New(t)
	concerns := func() []health.Concern {
		found := testshop.Must(health.Monitor{Store: s, Counts: s, Rules: s.Rules}.Overview(t.Context(), s.Task().Shop)).Concerns
		for i := range found {
			found[i].Entry = 0
		}
		return found
	}

	s.Apply(testshop.Sources)
	testshop.Equal(t, "without rules", concerns(), []health.Concern{{Kind: health.ConcernNoRules}})

	s.Apply(twoChats).Sell(1)
	testshop.Equal(t, "in good health", concerns(), nil)

	lose(t, s, 2)
	testshop.Equal(t, "with a dead letter", concerns(), []health.Concern{{Kind: health.ConcernDeadLetters, About: "sales", Fault: domain.FaultInternal, Count: 1}})
}
