package slack

import (
	"net/http"
	"strings"

	"notify/adapters/outbound"
	"notify/domain"
	"notify/domain/lazyregexp"
)

var errorCode = lazyregexp.New(`^[a-z_]{1,48}$`)

// lasting holds the codes that every later message would get too.
var lasting = map[string]domain.Fault{
	"no_service":                        domain.FaultWebhookGone,
	"no_service_id":                     domain.FaultWebhookGone,
	"no_active_hooks":                   domain.FaultWebhookGone,
	"invalid_token":                     domain.FaultWebhookGone,
	"no_team":                           domain.FaultWebhookGone,
	"team_disabled":                     domain.FaultWebhookGone,
	"channel_not_found":                 domain.FaultChannelArchived,
	"channel_is_archived":               domain.FaultChannelArchived,
	"action_prohibited":                 domain.FaultPostingForbidden,
	"posting_to_general_channel_denied": domain.FaultPostingForbidden,
}

func classify(address string, reply outbound.Reply) domain.Outcome {
	outcome := reply.Outcome()
	if reply.Status < http.StatusBadRequest {
		return reply.RetryUnlessFromVendor(outcome)
	}
	// A server that echoes the URL must not get its secret into the log.
	if code := strings.TrimSpace(string(reply.Body)); errorCode.MatchString(code) && !strings.Contains(address, code) {
		outcome.VendorCode = code
	}
	switch fault, gone := lasting[outcome.VendorCode]; {
	case reply.Status == http.StatusTooManyRequests:
		return outbound.Throttle(outcome)
	case outcome.Disposition == domain.Retry:
	case gone:
		outcome.Disposition, outcome.Fault = domain.Gone, fault
	case reply.Status == http.StatusNotFound, reply.Status == http.StatusGone:
		outcome.Disposition, outcome.Fault = domain.Gone, domain.FaultWebhookGone
	}
	return reply.RetryUnlessFromVendor(outcome)
}
