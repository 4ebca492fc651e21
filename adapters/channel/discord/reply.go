package discord

import (
	"encoding/json"
	"net/http"
	"slices"
	"strconv"

	"notify/adapters/outbound"
	"notify/domain"
)

// Discord's JSON error codes.
const (
	unknownChannel   = 10003
	unknownMessage   = 10008
	unknownWebhook   = 10015
	channelWriteRate = 20028
	serverWriteRate  = 20029
	oldMessageEdits  = 30046
	tagRequired      = 40067
	blockedAtEdge    = 40333
	anothersMessage  = 50005
	invalidToken     = 50027
	threadArchived   = 50083
	threadLocked     = 160005
	forumNeedsThread = 220001
	threadNamedTwice = 220002
	notForum         = 220003
)

// lasting holds the codes that every later message would get too. Discord
// restricts a sender that keeps getting them, which would hurt every shop.
var lasting = map[int32]domain.Fault{
	unknownChannel:   domain.FaultChannelArchived,
	unknownWebhook:   domain.FaultWebhookGone,
	invalidToken:     domain.FaultWebhookGone,
	tagRequired:      domain.FaultWrongThread,
	threadLocked:     domain.FaultWrongThread,
	forumNeedsThread: domain.FaultWrongThread,
	threadNamedTwice: domain.FaultWrongThread,
	notForum:         domain.FaultWrongThread,
}

func classify(reply outbound.Reply, toThread bool) domain.Outcome {
	outcome := reply.Outcome()
	if outcome.Disposition == domain.Accepted && reply.Header.Get("X-RateLimit-Remaining") == "0" {
		outcome.Wait = outbound.Seconds(reply.Header.Get("X-RateLimit-Reset-After"))
	}
	if reply.Status < http.StatusBadRequest {
		var sent struct{ ID string }
		if json.Unmarshal(reply.Body, &sent) == nil && outcome.Disposition == domain.Accepted && snowflake.MatchString(sent.ID) {
			outcome.Reference = sent.ID
		}
		return reply.RetryUnlessFromVendor(outcome)
	}
	var problem struct {
		Code       int32       `json:"code"`
		RetryAfter json.Number `json:"retry_after"`
	}
	_ = json.Unmarshal(reply.Body, &problem) // Discord's proxy answers in HTML
	if problem.Code != 0 {
		outcome.VendorCode = strconv.Itoa(int(problem.Code))
	}
	switch fault, gone := lasting[problem.Code]; {
	case reply.Status == http.StatusTooManyRequests, problem.Code == channelWriteRate, problem.Code == serverWriteRate:
		outcome.Wait = max(outcome.Wait, outbound.Seconds(problem.RetryAfter.String()))
		return outbound.Throttle(outcome)
	case outcome.Disposition == domain.Retry:
	case problem.Code == unknownChannel && toThread:
		outcome.Disposition, outcome.Fault = domain.Gone, domain.FaultWrongThread
	case gone:
		outcome.Disposition, outcome.Fault = domain.Gone, fault
	case problem.Code == blockedAtEdge:
		outcome.Fault = domain.FaultRefused
	case reply.Status == http.StatusNotFound, reply.Status == http.StatusUnauthorized:
		outcome.Disposition, outcome.Fault = domain.Gone, domain.FaultWebhookGone
	}
	return reply.RetryUnlessFromVendor(outcome)
}

// refusedWith reports whether Discord answered with one of the codes.
func refusedWith(outcome domain.Outcome, codes ...int) bool {
	code, _ := strconv.Atoi(outcome.VendorCode) // none is 0
	return outcome.Disposition != domain.Retry && slices.Contains(codes, code)
}

// classifyEdit keeps what is wrong with one message or thread from counting against the webhook.
func classifyEdit(reply outbound.Reply) domain.Outcome {
	outcome := classify(reply, false)
	outcome.Reference = ""
	switch {
	case refusedWith(outcome, oldMessageEdits):
		// This limit is on edits alone, so new messages need not wait.
		outcome.Disposition, outcome.Fault, outcome.Scope = domain.Retry, domain.FaultRateLimited, domain.ScopeMessage
	case outcome.Disposition == domain.Throttled && (reply.Header.Get("X-RateLimit-Global") == "true" || reply.Header.Get("X-RateLimit-Scope") == "global"):
		outcome.Scope = domain.ScopeService
	case refusedWith(outcome, threadArchived):
		outcome.Disposition, outcome.Fault = domain.Rejected, domain.FaultThreadArchived
	case refusedWith(outcome, anothersMessage, unknownMessage),
		outcome.Disposition == domain.Gone && !refusedWith(outcome, unknownWebhook, invalidToken) && reply.Status != http.StatusUnauthorized:
		outcome.Disposition, outcome.Fault = domain.Rejected, domain.FaultMessageGone
	}
	return outcome
}
