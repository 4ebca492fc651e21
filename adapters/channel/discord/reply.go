package discord

import (
	"encoding/json"
	"net/http"
	"strconv"

	"notify/adapters/outbound"
	"notify/domain"
)

// Discord's JSON error codes.
const (
	unknownChannel   = 10003
	unknownWebhook   = 10015
	channelWriteRate = 20028
	serverWriteRate  = 20029
	tagRequired      = 40067
	blockedAtEdge    = 40333
	invalidToken     = 50027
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
