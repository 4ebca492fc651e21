package api

import (
	"net/http"
	"time"

	"notify/app/deliver"

	"notify/app"
	"notify/domain"
)

type delivery struct {
	ID              string                `json:"id"`
	Shop            string                `json:"shop"`
	Rule            string                `json:"rule" doc:"Empty for a notice of the service's own"`
	RuleVersion     int                   `json:"rule_version,omitempty"`
	Destination     string                `json:"destination"`
	RuleName        string                `json:"rule_name,omitempty" doc:"If its owner has named it"`
	DestinationName string                `json:"destination_name,omitempty" doc:"If its owner has named it"`
	Status          domain.DeliveryStatus `json:"status" enum:"queued,in_progress,retrying,held,delivered,dead_letter,skipped,moved"`
	Attempts        int                   `json:"attempts"`
	Event           domain.EventName      `json:"event,omitempty"`
	Subject         string                `json:"subject,omitempty"`
	Fault           domain.Fault          `json:"fault,omitempty"`
	Reason          string                `json:"reason,omitempty" doc:"Why it has not arrived"`
	Entry           string                `json:"entry" doc:"The entry whose payload is the message"`
	Trace           string                `json:"trace"`
	CreatedAt       time.Time             `json:"created_at"`
	NextAt          time.Time             `json:"next_at,omitzero"`
}

func (c call) deliveryOf(d domain.Delivery) delivery {
	names := c.Shop.Names()
	return delivery{
		RuleName: names.Find(domain.PartRule, d.Rule().Rule).Name, DestinationName: names.Find(domain.PartDestination, d.Destination).Name,
		ID: d.ID, Shop: d.Shop, Rule: d.Rule().Rule, RuleVersion: d.Rule().Version, Destination: d.Destination, Status: d.Status, Attempts: d.Attempts,
		Event: d.Event, Subject: d.Subject, Fault: d.Fault, Reason: d.Explain(), Entry: d.Outbound.String(),
		Trace: d.Trace.String(), CreatedAt: d.CreatedAt, NextAt: d.NextAt,
	}
}

type replayRequest struct {
	Statuses    []string `json:"statuses,omitempty" enum:"dead_letter,skipped" doc:"Default: dead_letter"`
	Destination string   `json:"destination,omitempty"`
}

type replayed struct {
	Queued  int                  `json:"queued"`
	Already int                  `json:"already,omitempty" doc:"Ended without being sent: their recipient has left the destination, and its present ones have them"`
	Held    map[domain.Hold]int  `json:"held,omitempty" doc:"Those of queued that do not go at once, by what they wait for"`
	Left    map[domain.Fault]int `json:"left" doc:"Those that cannot go yet or any more, by the reason"`
}

func statusesOf(names []string) []domain.DeliveryStatus {
	return mapped(names, func(name string) domain.DeliveryStatus { return domain.DeliveryStatus(name) })
}

func (s *service) addDeliveries() {
	const group = "deliveries"
	add(s, group, route{method: http.MethodGet, path: "/deliveries", id: "list-deliveries", summary: "List messages and how far each has come"},
		func(c call, in *struct {
			InShop
			Stretch
			Statuses    []string `query:"status" enum:"queued,in_progress,retrying,held,delivered,dead_letter,skipped,moved" uniqueItems:"true"`
			Destination string   `query:"destination"`
			Rule        string   `query:"rule"`
			Event       string   `query:"event"`
		}) (*reply[list[delivery]], error) {
			found, err := s.use.Log.ListDeliveries(c.ctx, c.Shop.ID, app.DeliveryFilter{
				Page: in.page(), Statuses: statusesOf(in.Statuses), Destination: in.Destination, Rule: in.Rule, Event: domain.EventName(in.Event),
			})
			return replyWith(listOf(found, c.deliveryOf), err)
		})
	add(s, group, route{method: http.MethodGet, path: "/deliveries/{id}", id: "get-delivery", summary: "Read one delivery"},
		func(c call, in *One) (*reply[delivery], error) {
			found, err := s.use.Log.ListDeliveries(c.ctx, c.Shop.ID, app.DeliveryFilter{ID: in.ID})
			if err != nil {
				return nil, err
			}
			if len(found.Items) == 0 {
				return nil, domain.Errorf(domain.NotFound, "this shop has no delivery %.64q", in.ID)
			}
			return replyWith(c.deliveryOf(found.Items[0]), nil)
		})
	add(s, group, route{method: http.MethodPost, path: "/deliveries/{id}/replay", id: "replay-delivery",
		summary: "Send a dead letter or a skipped delivery again"},
		func(c call, in *One) (*reply[replayed], error) {
			return s.replay(c, deliver.Replay{IDs: []string{in.ID}})
		})
	add(s, group, route{method: http.MethodPost, path: "/deliveries/replay", id: "replay-deliveries",
		summary: "Send all dead letters, or skipped deliveries, again"},
		func(c call, in *struct {
			InShop
			Body *replayRequest
		}) (*reply[replayed], error) {
			if in.Body == nil {
				return s.replay(c, deliver.Replay{})
			}
			return s.replay(c, deliver.Replay{Statuses: statusesOf(in.Body.Statuses), Destination: in.Body.Destination})
		})
}

func (s *service) replay(c call, request deliver.Replay) (*reply[replayed], error) {
	request.Shop, request.By = c.Shop.ID, c.Credential.Actor()
	done, err := s.use.Replayer.Replay(c.ctx, request)
	return replyWith(replayed(done), err)
}
