package slack

import (
	"encoding/json"
	"net/http"
	"strings"

	"notify/adapters/outbound"
	"notify/domain"
	"notify/domain/lazyregexp"
)

var (
	timestamp = lazyregexp.New(`^\d{1,20}\.\d{1,20}$`)
	channelID = lazyregexp.New(`^[A-Z][A-Z0-9_]{1,40}$`)
)

// messageID is how Slack names a message.
type messageID struct{ Channel, TS string }

type verdict struct {
	disposition domain.Disposition
	fault       domain.Fault
}

// verdicts holds the Web API's errors. One that is not here fails only its message.
var verdicts = byCode(map[verdict]string{
	{domain.Throttled, domain.FaultRateLimited}: "ratelimited rate_limited",
	{domain.Retry, domain.FaultServerError}: "service_unavailable request_timeout internal_error fatal_error update_failed " +
		"org_login_required team_added_to_org",
	{domain.Gone, domain.FaultAppRemoved}: "invalid_auth not_authed token_revoked token_expired account_inactive " +
		"not_allowed_token_type team_access_not_granted",
	{domain.Gone, domain.FaultAppLacksRight}:    "missing_scope",
	{domain.Gone, domain.FaultNeedsInvitation}:  "not_in_channel",
	{domain.Gone, domain.FaultChannelUnseen}:    "channel_not_found",
	{domain.Gone, domain.FaultChannelClosed}:    "is_archived",
	{domain.Gone, domain.FaultWorkspaceFull}:    "message_limit_exceeded",
	{domain.Gone, domain.FaultPostingForbidden}: "restricted_action no_permission ekm_access_denied access_denied accesslimited",
	// The first message can take no reply, or no edit.
	{domain.Rejected, domain.FaultMessageGone}: "cannot_reply_to_message restricted_action_thread_locked " +
		"restricted_action_non_threadable_channel thread_not_found invalid_thread_ts message_not_found edit_window_closed cant_update_message",
})

func byCode(groups map[verdict]string) map[string]verdict {
	all := map[string]verdict{}
	for v, codes := range groups {
		for code := range strings.FieldsSeq(codes) {
			all[code] = v
		}
	}
	return all
}

func verdictOn(code string) (verdict, bool) {
	if _, known := verdicts[code]; !known && strings.HasPrefix(code, "restricted_action") {
		code = "restricted_action"
	}
	v, known := verdicts[code]
	return v, known
}

// classifyCall reads the answer to a post or an edit. The Web API fails with the status 200 too.
func classifyCall(token domain.Secret, reply outbound.Reply) (domain.Outcome, messageID) {
	var answer struct {
		OK    bool
		Error string
		messageID
	}
	_ = json.Unmarshal(reply.Body, &answer) // a proxy answers in HTML, and a field of another shape spoils no other
	outcome := reply.Outcome()
	v, known := verdictOn(answer.Error)
	if showable(answer.Error, token) {
		outcome.VendorCode = answer.Error
	}
	switch succeeded := outcome.Disposition == domain.Accepted; {
	case succeeded && answer.OK && timestamp.MatchString(answer.TS):
		return outcome, answer.messageID
	case reply.Status == http.StatusTooManyRequests:
		return outbound.Throttle(outcome), messageID{}
	case outcome.Disposition == domain.Retry:
	case known:
		outcome.Disposition, outcome.Fault = v.disposition, v.fault
		if v.disposition == domain.Throttled || v.disposition == domain.Retry {
			outcome.Wait = outbound.Seconds(reply.Header.Get("Retry-After"))
		}
		return outcome, messageID{}
	case succeeded && answer.Error != "":
		outcome.Disposition, outcome.Fault = domain.Rejected, domain.FaultMessageRejected
	case succeeded:
		outcome.Disposition, outcome.Fault = domain.Retry, domain.FaultServerError
	}
	return reply.RetryUnlessFromVendor(outcome), messageID{}
}

// showable reports whether an error is a plain code, and not a secret that a server has echoed.
func showable(code string, secret domain.Secret) bool {
	_, known := verdicts[code]
	return known || errorCode.MatchString(code) && !strings.Contains(secret.Reveal(), code)
}
