package email

import (
	"context"

	"notify/adapters/outbound"
	"notify/domain"
)

// Probe connects to the mail server and logs in as Send would, and sends nothing. FaultInterrupted means that it could not tell.
func (c *Channel) Probe(ctx context.Context) domain.Outcome { return c.probe(ctx, "") }

// Rehearse is a Probe that goes on to name the sender as the recipient, since Postfix and Exim refuse a sender only then.
// It is not for routine use: if that address has no mailbox, a server may take the repeated tries for a spammer's.
func (c *Channel) Rehearse(ctx context.Context) domain.Outcome {
	return c.probe(ctx, path(c.from.Address))
}

func (c *Channel) probe(ctx context.Context, recipient string) domain.Outcome {
	if c.server == nil {
		return domain.Outcome{Disposition: domain.Rejected, Fault: domain.FaultMailNotConfigured}
	}
	ctx, cancel := context.WithTimeout(ctx, outbound.AttemptTimeout)
	defer cancel()
	// It keeps to the limit on connections. If all are busy for so long, their sends will show how the server fares.
	idle, err := c.server.pool.take(ctx)
	if err != nil {
		return domain.Outcome{Disposition: domain.Retry, Fault: domain.FaultInterrupted}
	}
	if idle != nil {
		idle.quit()
	}
	opened, err := c.server.open(ctx)
	if err != nil {
		if !mayBeCrowded(err) {
			c.server.pool.drop()
		} else if c.server.pool.refused() {
			return domain.Outcome{Disposition: domain.Retry, Fault: domain.FaultInterrupted}
		}
		return classify(ctx, atOpening, err)
	}
	defer c.server.pool.drop()
	defer opened.quit()
	defer context.AfterFunc(ctx, opened.close)()
	// A server that wants a login, or another sender, says so only now.
	if at, err := opened.ask(opened.addressing(envelope{from: path(c.from.Address), to: recipient})); err != nil {
		// The sender need not be able to receive mail.
		if outcome := classify(ctx, at, err); outcome.Scope == domain.ScopeService || outcome.Fault == domain.FaultMailSetup {
			return outcome
		}
	}
	return domain.Outcome{Disposition: domain.Accepted, Status: statusOK}
}
