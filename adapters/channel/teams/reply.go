package teams

import (
	"encoding/json"
	"net/http"
	"strings"

	"notify/adapters/outbound"
	"notify/domain"
	"notify/domain/lazyregexp"
)

// The faults that only Teams has.
const (
	faultOff    domain.Fault = "teams_workflow_off"
	faultDenied domain.Fault = "teams_denied"
)

var errorCode = lazyregexp.New(`^[A-Za-z]{1,64}$`)

func classify(address string, reply outbound.Reply) domain.Outcome {
	outcome := reply.Outcome()
	if reply.Status < http.StatusBadRequest {
		return reply.RetryUnlessFromVendor(outcome)
	}
	var problem struct{ Error struct{ Code string } }
	_ = json.Unmarshal(reply.Body, &problem) // a proxy answers in HTML
	// A server that echoes the URL must not get its secret into the log.
	if code := problem.Error.Code; errorCode.MatchString(code) && !strings.Contains(address, code) {
		outcome.VendorCode = code
	}
	switch {
	case reply.Status == http.StatusTooManyRequests:
		return outbound.Throttle(outcome)
	case outcome.Disposition == domain.Retry:
	case outcome.VendorCode == "WorkflowTriggerIsNotEnabled":
		outcome.Disposition, outcome.Fault = domain.Gone, faultOff
	case reply.Status == http.StatusUnauthorized, reply.Status == http.StatusForbidden && outcome.VendorCode != "":
		outcome.Disposition, outcome.Fault = domain.Gone, faultDenied
	case reply.Status == http.StatusNotFound, reply.Status == http.StatusGone:
		outcome.Disposition, outcome.Fault = domain.Gone, domain.FaultWebhookGone
	}
	return reply.RetryUnlessFromVendor(outcome)
}
