package telegram

import (
	"cmp"
	"encoding/json"
	"net/http"
	"strconv"
	"strings"

	"notify/adapters/outbound"
	"notify/domain"
	"notify/domain/lazyregexp"
)

// The faults that only Telegram has.
const (
	// FaultRemoved is that of a chat which has removed or blocked the bot.
	FaultRemoved domain.Fault = "telegram_removed"
	// FaultNotConnected is that of a chat which the shop may not reach through the operator's bot.
	FaultNotConnected domain.Fault = "telegram_not_connected"

	faultToken       domain.Fault = "telegram_token"
	faultSharedToken domain.Fault = "telegram_shared_token"
	faultNoBot       domain.Fault = "telegram_no_bot"
	faultNoChat      domain.Fault = "telegram_no_chat"
	faultNoRights    domain.Fault = "telegram_no_rights"
	faultTopic       domain.Fault = "telegram_topic"
	faultMigrated    domain.Fault = "telegram_migrated"
)

// refusals are told apart by their wording, since Telegram has no codes. The first that matches counts.
var refusals = []struct {
	wording, code string
	disposition   domain.Disposition
	fault         domain.Fault
}{
	{"message is not modified", "", domain.Accepted, ""},
	{"message to edit not found", "message_not_found", domain.Rejected, domain.FaultMessageGone},
	{"message to be replied not found", "message_not_found", domain.Rejected, domain.FaultMessageGone},
	{"replied message not found", "message_not_found", domain.Rejected, domain.FaultMessageGone},
	{"message_id_invalid", "message_not_found", domain.Rejected, domain.FaultMessageGone},
	{"message can't be edited", "not_editable", domain.Rejected, domain.FaultMessageGone},
	{"chat not found", "chat_not_found", domain.Gone, faultNoChat},
	{"chat was deleted", "chat_deleted", domain.Gone, faultNoChat},
	{"chat was deactivated", "chat_deleted", domain.Gone, faultNoChat},
	{"peer_id_invalid", "chat_not_found", domain.Gone, faultNoChat},
	{"message thread not found", "topic_not_found", domain.Gone, faultTopic},
	{"topic_deleted", "topic_not_found", domain.Gone, faultTopic},
	{"topic_closed", "topic_closed", domain.Gone, faultTopic},
	{"not enough rights", "no_rights", domain.Gone, faultNoRights},
	{"have no rights", "no_rights", domain.Gone, faultNoRights},
	{"need administrator rights", "no_rights", domain.Gone, faultNoRights},
	{"chat_write_forbidden", "no_rights", domain.Gone, faultNoRights},
	{"message is too long", "too_long", domain.Rejected, domain.FaultMessageRejected},
}

// answer is the envelope of every method's result.
type answer struct {
	OK          *bool           `json:"ok"`
	Result      json.RawMessage `json:"result"`
	ErrorCode   int             `json:"error_code"`
	Description string          `json:"description"`
	Parameters  struct {
		RetryAfter json.Number `json:"retry_after"`
		MigrateTo  int64       `json:"migrate_to_chat_id"`
	} `json:"parameters"`
}

// succeeded recognises an answer that is cut short: it repeats the message and the one replied to, so it can be long.
var succeeded = lazyregexp.New(`^\s*\{\s*"ok"\s*:\s*true`)

func classify(reply outbound.Reply, to chat) domain.Outcome {
	var said answer
	_ = json.Unmarshal(reply.Body, &said) // a proxy answers in HTML
	switch outcome := reply.Outcome(); {
	case said.OK != nil && !*said.OK:
		reply.Status = cmp.Or(said.ErrorCode, reply.Status)
		return refused(reply.Outcome(), said, to)
	case outcome.Disposition == domain.Accepted && (said.OK != nil || succeeded.Match(reply.Body)):
		var sent struct {
			ID int64 `json:"message_id"`
		}
		if json.Unmarshal(said.Result, &sent) == nil && sent.ID > 0 {
			outcome.Reference = to.reference(sent.ID)
		}
		return outcome
	case reply.Status == http.StatusTooManyRequests:
		return outbound.Throttle(outcome)
	case reply.Status == 0, outcome.Fault == domain.FaultRedirected:
		return reply.RetryUnlessFromVendor(outcome)
	default:
		// Whatever its status, it is not Telegram's answer.
		outcome.Disposition, outcome.Fault = domain.Retry, domain.FaultServerError
		return outcome
	}
}

// refused reads Telegram's own refusal. Nothing of its wording is kept, since that can quote the request.
func refused(outcome domain.Outcome, said answer, to chat) domain.Outcome {
	if outcome.Status == http.StatusTooManyRequests {
		outcome.Wait = max(outcome.Wait, outbound.Seconds(said.Parameters.RetryAfter.String()))
		return outbound.Throttle(outcome)
	}
	if id := strconv.FormatInt(said.Parameters.MigrateTo, 10); id != "0" && id != string(to.id) {
		outcome.Disposition, outcome.Fault, outcome.Scope = domain.Retry, faultMigrated, domain.ScopeMessage
		outcome.Moved = &domain.Settings{ChatKey: {Text: domain.Secret(id)}}
		return outcome
	}
	for _, known := range refusals {
		if strings.Contains(strings.ToLower(said.Description), known.wording) {
			outcome.Disposition, outcome.Fault, outcome.VendorCode = known.disposition, known.fault, known.code
			return outcome
		}
	}
	switch badToken := outcome.Status == http.StatusUnauthorized || outcome.Status == http.StatusNotFound; {
	case badToken && to.shared:
		// No owner can mend this. As an outage it ends by itself, in every shop, once the operator has.
		outcome.Disposition, outcome.Fault, outcome.Scope = domain.Retry, faultSharedToken, domain.ScopeService
	case badToken:
		outcome.Disposition, outcome.Fault = domain.Gone, faultToken
	case outcome.Status == http.StatusForbidden:
		outcome.Disposition, outcome.Fault = domain.Gone, FaultRemoved
	case outcome.Fault != domain.FaultMessageRejected:
		outcome.Disposition, outcome.Fault = domain.Retry, cmp.Or(outcome.Fault, domain.FaultServerError)
	}
	return outcome
}
