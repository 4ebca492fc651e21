package health

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"notify/app"
	"notify/app/deliver"
	"notify/domain"
)

const (
	// An incident is marked as seen this often, and is over when no node has marked it for overAfter.
	// So nodes that look at different times agree, and a concern that comes and goes is one incident.
	seenGap, overAfter = time.Minute, 3 * time.Minute
	// mailRetry is the wait after the operator's mail could not be sent.
	mailRetry = time.Minute
)

// Operator keeps the installation's incidents, and mails the operator when one begins and ends: once, however many nodes
// there are and however often they start. While the store takes no write, each node goes by its own memory.
type Operator struct {
	Store    Database
	Channels deliver.Channels
	// Address may be empty. PublicURL names the installation in the mail.
	Address, PublicURL string
	Log                *slog.Logger

	incidents []domain.Incident
	// version is that of the stored incidents. Those in memory may be newer.
	version  string
	failedAt time.Time
}

func (o *Operator) load(ctx context.Context) []domain.Incident {
	ctx, cancel := context.WithTimeout(ctx, storeWait)
	defer cancel()
	if stored, version, err := o.Store.Incidents(ctx); err == nil && version != o.version {
		o.incidents, o.version = stored, version
	}
	return o.incidents
}

// save reports false if another node has changed the incidents since they were loaded.
func (o *Operator) save(ctx context.Context, incidents []domain.Incident) bool {
	bounded, cancel := context.WithTimeout(context.WithoutCancel(ctx), storeWait/4)
	defer cancel()
	err := o.Store.SaveIncidents(bounded, incidents, o.version)
	if errors.Is(err, app.ErrConflict) {
		return false
	}
	o.incidents = incidents
	if err == nil {
		o.load(bounded)
	}
	return true
}

// notify brings the incidents up to date with a node's concerns, and mails what is new.
func (o *Operator) notify(ctx context.Context, concerns []domain.Finding) {
	now := o.Store.Now()
	untold := slices.Clone(o.incidents)
	for _, concern := range concerns {
		if i := indexOf(untold, concern); i < 0 {
			untold = append(untold, domain.Incident{Finding: concern, SeenAt: now})
		} else if now.Sub(untold[i].SeenAt).Abs() >= seenGap {
			untold[i].Finding, untold[i].SeenAt = concern, now
		}
	}
	if o.Address != "" && (now.Sub(o.failedAt).Abs() < mailRetry || slices.ContainsFunc(concerns, isMailConcern)) {
		o.save(ctx, untold)
		return
	}
	told, news := o.news(untold, now)
	// They are marked as told before the mail goes, so that no other node sends it too.
	if !o.save(ctx, told) || len(news) == 0 || o.Address == "" {
		return
	}
	to := domain.Destination{Type: deliver.MailType, To: []string{o.Address}}
	// It is sent at once, since the queue may be what has failed.
	outcome := o.Channels.Attempt(ctx, deliver.AttemptTimeout, to, domain.OutboundMessage{DeliveryID: uuid.NewString(), Recipient: o.Address, Message: o.message(news, now)})
	if outcome.Disposition != domain.Accepted {
		o.Log.Warn("the operator could not be mailed", "reason", outcome.Fault.Reason().String())
	}
	if outcome.Disposition == domain.Retry {
		o.failedAt = now
		o.save(ctx, untold)
	}
}

func isOver(incident domain.Incident, now time.Time) bool {
	return now.Sub(incident.SeenAt).Abs() >= overAfter
}

// news returns the incidents that are left once the operator has been told, and those to tell of.
func (o *Operator) news(incidents []domain.Incident, now time.Time) (left, news []domain.Incident) {
	for _, incident := range incidents {
		if isOver(incident, now) {
			if incident.Mailed || incident.SeenAt.Sub(incident.Since) >= seenGap {
				news = append(news, incident)
			}
			continue
		}
		// If mail can say that the mail server is down, it is not.
		if o.Address != "" && !incident.Mailed && incident.Check != checkMail {
			incident.Mailed = true
			news = append(news, incident)
		}
		left = append(left, incident)
	}
	return left, news
}

func (o *Operator) message(news []domain.Incident, now time.Time) domain.Message {
	var begun, over, parts []string
	for _, incident := range news {
		name, since := incident.Name(), incident.Since.UTC().Format(time.RFC3339)
		text := fmt.Sprintf("Since %s: %s", since, incident.Found)
		if isOver(incident, now) {
			over, text = append(over, name), fmt.Sprintf("This is over. It began at %s: %s", since, incident.Found)
		} else {
			begun, text = append(begun, name), text+" "+incident.Fix
		}
		parts = append(parts, "**"+domain.EscapeMarkdown(name)+"**\n"+domain.EscapeMarkdown(text))
	}
	title := "Notify needs attention: " + strings.Join(begun, ", ")
	if len(begun) == 0 {
		title = "Notify has recovered: " + strings.Join(over, ", ")
	}
	return domain.Message{
		Title: title, Body: strings.Join(parts, "\n\n"), Language: domain.English, Fields: []domain.Field{{Name: "Installation", Value: o.PublicURL}},
	}
}
