package email

import (
	"context"

	"notify/adapters/outbound"
	"notify/domain"
)

// Probe connects to the mail server and logs in as Send would, and sends nothing.
func (c *Channel) Probe(ctx context.Context) domain.Outcome {
	if c.server == nil {
		return domain.Outcome{Disposition: domain.Rejected, Fault: domain.FaultMailNotConfigured}
	}
	ctx, cancel := context.WithTimeout(ctx, outbound.AttemptTimeout)
	defer cancel()
	opened, err := c.server.open(ctx)
	if err != nil {
		return classify(ctx, atOpening, err)
	}
	defer opened.quit()
	defer context.AfterFunc(ctx, opened.close)()
	// A server that wants a login, or another sender, says so only now.
	if err := opened.client.Mail(path(c.from.Address)); err != nil {
		return classify(ctx, atOpening, err)
	}
	return domain.Outcome{Disposition: domain.Accepted, Status: statusOK}
}
