package email

import (
	"context"
	"errors"
	"io"
	"net"
	"net/textproto"
	"os"
	"strings"

	"notify/adapters/outbound"
	"notify/domain"
	"notify/domain/lazyregexp"
)

const (
	statusOK            = 250
	statusGoAhead       = 354
	statusClosing       = 421
	statusMailboxBusy   = 450
	statusMailboxFull   = 452
	statusLoginRequired = 530
	statusNoService     = 554
)

var (
	enhancedCode = lazyregexp.New(`^[45]\.\d{1,3}\.\d{1,3}`)
	// Postfix and Exim put off refusing the sender or the client until they know a recipient.
	// Postfix's usual submission service even words a missing login as "Recipient address rejected".
	senderCode  = lazyregexp.New(`^[45]\.1\.[78]$`)
	senderWords = lazyregexp.New(`(?i)relay(ing)? (access )?(denied|not permitted)|unable to relay|` +
		`(sender address|client host) rejected|authentication required|^5\.7\.1 .*recipient address rejected: access denied`)
	mailboxWords = lazyregexp.New(`(?i)mailbox|over ?quota|gr[ae]ylist`)
)

// replyOf returns the server's answer, or one with no code if the failure was none.
func replyOf(err error) textproto.Error {
	if reply, answered := errors.AsType[*textproto.Error](err); answered {
		return *reply
	}
	return textproto.Error{}
}

// hungUp reports whether the server ended the session without having taken the mail.
func hungUp(at stage, err error) bool {
	if code := replyOf(err).Code; code != 0 {
		return code == statusClosing || at == atOpening
	}
	return at != atFinalDot && !errors.Is(err, os.ErrDeadlineExceeded)
}

// mayBeCrowded reports whether a failure to open is one that servers use to limit connections.
func mayBeCrowded(err error) bool {
	code := replyOf(err).Code
	return code < 500 || code == statusNoService
}

func classify(ctx context.Context, at stage, err error) domain.Outcome {
	reply := replyOf(err)
	if reply.Code == 0 {
		return classifySilence(ctx, at, err)
	}
	outcome := domain.Outcome{Disposition: domain.Retry, Fault: domain.FaultMailSetup, Status: reply.Code, VendorCode: enhancedCode.FindString(reply.Msg)}
	// Gmail reports the sender's used-up daily quota as 550 5.4.5, "mail system congestion".
	congested := outcome.VendorCode == "5.4.5"
	final := reply.Code/100 == 5 && !congested
	if !final {
		outcome.Fault = domain.FaultMailDeferred
	}
	switch {
	case at == atOpening, congested, reply.Code == statusLoginRequired, senderCode.MatchString(outcome.VendorCode):
		outcome.Scope = domain.ScopeService
	case at == atRecipient && senderWords.MatchString(reply.Msg):
		// It may hold for all recipients or for this one's domain. The other messages will show which.
	case at == atRecipient && final:
		outcome.Disposition, outcome.Fault = domain.Rejected, domain.FaultRecipientRefused
	case final:
		outcome.Disposition, outcome.Fault = domain.Rejected, domain.FaultMessageRejected
	case aboutMailbox(at, outcome, reply.Msg):
		outcome.Scope = domain.ScopeMessage
	case at == atRecipient && (reply.Code == statusMailboxBusy || reply.Code == statusMailboxFull) && !aboutServer(outcome):
		outcome.Scope = domain.ScopeRecipient
	}
	return outcome
}

// aboutMailbox reports whether a deferral is plainly about the recipient, as with a full mailbox or greylisting.
// The status alone does not show it: a server whose disk is full answers 452 for every recipient.
func aboutMailbox(at stage, deferral domain.Outcome, text string) bool {
	switch code := deferral.VendorCode; {
	case aboutServer(deferral):
		return false
	case strings.HasPrefix(code, "4.1."), strings.HasPrefix(code, "4.2."):
		return true
	}
	return at == atRecipient && mailboxWords.MatchString(text)
}

func aboutServer(deferral domain.Outcome) bool {
	return deferral.Status == statusClosing || strings.HasPrefix(deferral.VendorCode, "4.3.") || strings.HasPrefix(deferral.VendorCode, "4.4.")
}

func classifySilence(ctx context.Context, at stage, err error) domain.Outcome {
	outcome := outbound.TransportFailure(ctx, err)
	if outcome.Fault == domain.FaultInterrupted {
		return outcome
	}
	if at == atOpening {
		outcome.Scope = domain.ScopeService
	}
	// The usual faults would have the owner check the destination's address, and the mail server is the operator's.
	switch _, onNetwork := errors.AsType[net.Error](err); {
	case outcome.Fault == domain.FaultCertificate:
		outcome.Fault = domain.FaultMailCertificate
	case at == atOpening && outcome.Fault == domain.FaultUnreachable && !onNetwork && !errors.Is(err, io.EOF):
		// What is left when the network worked is a server without STARTTLS, or without a known way to log in.
		outcome.Fault = domain.FaultMailSetup
	default:
		outcome.Fault = domain.FaultMailUnreachable
	}
	return outcome
}
