package api

import (
	"net/http"
	"time"

	"notify/app/query"
)

type searchResult struct {
	Matches    []match  `json:"matches" nullable:"false" doc:"The numbers that differ from q only in case, spaces and signs"`
	Candidates []string `json:"candidates" nullable:"false" doc:"The latest other numbers that end in q"`
	Gaps       []gap    `json:"gaps" nullable:"false" doc:"Without a match: when webhooks may have been missed"`
}

type match struct {
	Subject    string     `json:"subject" doc:"The number as the shop writes it"`
	Waiting    []waiting  `json:"waiting" nullable:"false" doc:"Its webhooks that have not been processed yet"`
	Deliveries []delivery `json:"deliveries" nullable:"false" doc:"Its messages, and the digests that it is in"`
}

type waiting struct {
	Webhook string    `json:"webhook" doc:"The webhook's entry"`
	Source  string    `json:"source"`
	Reason  string    `json:"reason"`
	Since   time.Time `json:"since"`
	NextAt  time.Time `json:"next_at,omitzero"`
}

type gap struct {
	Source string    `json:"source" doc:"Empty for a gap of the whole shop, as when no server was running"`
	Reason string    `json:"reason"`
	Since  time.Time `json:"since"`
	Until  time.Time `json:"until,omitzero" doc:"Left out while it lasts"`
}

func waitingOf(wait query.Wait) waiting {
	return waiting{Webhook: wait.Webhook.String(), Source: wait.Source, Reason: wait.Why.String(), Since: wait.Since, NextAt: wait.NextAt}
}

func gapOf(g query.Gap) gap {
	return gap{Source: g.Source, Reason: g.Why.String(), Since: g.From, Until: g.Until}
}

func (s *service) addSearch(group string) {
	add(s, group, route{method: http.MethodGet, path: "/search", id: "search", summary: "Find out what became of an order"}, s.search)
}

func (s *service) search(c call, in *struct {
	InShop
	Number string    `query:"q" maxLength:"400" doc:"A number as people type it, or its last three or more digits. Without it there are only gaps"`
	Since  time.Time `query:"since" doc:"From when to look for gaps. Default: 14 days before until"`
	Until  time.Time `query:"until" doc:"Default: now"`
}) (*reply[searchResult], error) {
	found, err := s.use.Log.Find(c.ctx, c.Shop.ID, in.Number)
	if err != nil {
		return nil, err
	}
	result := searchResult{Matches: []match{}, Candidates: append([]string{}, found.Similar...), Gaps: []gap{}}
	for _, subject := range found.Exact {
		story, err := s.use.Log.RecentStoryOf(c.ctx, c.Shop.ID, subject)
		if err != nil {
			return nil, err
		}
		result.Matches = append(result.Matches, match{subject, mapped(story.Waits, waitingOf), mapped(story.Deliveries, c.deliveryOf)})
	}
	if len(found.Exact) > 0 {
		return replyWith(result, nil)
	}
	gaps, err := s.use.Log.Gaps(c.ctx, c.Shop.ID, in.Since, in.Until)
	result.Gaps = mapped(gaps, gapOf)
	return replyWith(result, err)
}
