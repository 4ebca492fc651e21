package health

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"notify/app/deliver"
	"notify/domain"
)

// mailProbe is how the latest try at the mail server went. It sent nothing.
type mailProbe struct {
	domain.Outcome
	at time.Time
}

func (in Installation) mailTraits() deliver.Traits {
	return in.Channels.Traits(domain.Destination{Type: deliver.MailType})
}

// checkMail joins the probe with what the shops' own mail has met, since a server may take the login and then no mail.
func (in Installation) checkMail(ctx context.Context, probe mailProbe) (domain.Finding, error) {
	if in.mailTraits().Unavailable {
		return in.checkMailIsNotNeeded(ctx)
	}
	finding := MailFinding(probe.Outcome)
	sends, err := in.Endpoints.Health(ctx, in.mailTraits())
	switch outage := sends.Outage; {
	case !outage.Active(in.Store.Now()):
	case probe.Fault != "":
		finding.Since = sends.FailingSince
	case !outage.Certain || !probe.at.After(outage.At):
		finding = MailFinding(domain.Outcome{Fault: outage.Fault})
		finding.Since = sends.FailingSince
	}
	return finding, err
}

func (in Installation) checkMailIsNotNeeded(ctx context.Context) (domain.Finding, error) {
	const fix = "Set NOTIFY_SMTP_URL and NOTIFY_MAIL_FROM: "
	finding := MailFinding(domain.Outcome{Fault: domain.FaultMailNotConfigured})
	if in.MailsOperator {
		finding.Fix = fix + "NOTIFY_OPERATOR_EMAIL is set."
	}
	ids, err := in.Store.ShopIDs(ctx, false)
	sendsMail := func(to domain.Destination) bool { return to.Type == deliver.MailType && !to.Disabled }
	for _, id := range ids {
		// A shop that cannot be read is a finding of its own.
		if shop, err := in.Store.View(ctx, id).Shop(); err == nil && slices.ContainsFunc(shop.Destinations, sendsMail) {
			finding.Fix = fix + "shop " + id + " has an email destination."
			break
		}
	}
	return finding, err
}

// MailFinding explains how a try at the mail server went. Only an answer that is about the login blames the password.
func MailFinding(outcome domain.Outcome) domain.Finding {
	loginStatuses := []int{530, 534, 535, 538}
	finding := domain.Finding{Check: checkMail}
	answer := strings.TrimSpace(fmt.Sprint("The mail server answered ", outcome.Status, " ", outcome.VendorCode))
	switch fault := outcome.Fault; {
	case fault == "":
		finding.Found = "The mail server accepts the login and the sender. Nothing was sent."
	case fault == domain.FaultMailNotConfigured:
		finding.Found = "No mail server is set, so no email can be sent: no message, sign-in link or warning to an owner."
	case fault == domain.FaultMailDeferred:
		finding.Found = "The mail server takes no mail for now."
		if outcome.Status != 0 {
			finding.Found = answer + ": it takes no mail for now."
		}
		finding.Fix = "Mail waits until it does. If this lasts, ask whoever runs it, or lower NOTIFY_SMTP_CONNECTIONS."
	case slices.Contains(loginStatuses, outcome.Status):
		finding.Found, finding.Fix = answer+": it refuses the login.", "Check the user and password in NOTIFY_SMTP_URL."
	case outcome.Status != 0:
		finding.Found = answer + ": it refuses this machine or the sender."
		finding.Fix = "Put a login into NOTIFY_SMTP_URL if it needs one, or ask whoever runs it to let this machine send as NOTIFY_MAIL_FROM."
	case fault == domain.FaultMailSetup:
		finding.Found = "The mail server and Notify do not agree on encryption, the login or the sender."
		finding.Fix = "Check NOTIFY_MAIL_FROM and NOTIFY_SMTP_URL: smtp:// goes with port 587, and smtps:// with 465."
	case fault == domain.FaultMailCertificate:
		finding.Found = "The mail server's certificate is not trusted."
		finding.Fix = "Have it renewed, or put the name that it bears into NOTIFY_SMTP_URL."
	default:
		finding.Found = "The mail server cannot be reached, or does not answer."
		finding.Fix = "Mail waits until it does. Check that it runs, the host and port in NOTIFY_SMTP_URL, and any firewall on the way."
	}
	return finding
}
