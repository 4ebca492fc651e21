package domain

import (
	"time"

	"notify/templates/words"
)

// Fault names why something outside Notify did not work. The log stores the
// name, and the catalogue words it as fault.NAME.
type Fault string

// Faults of a delivery.
const (
	FaultTimeout           Fault = "timeout"
	FaultUnreachable       Fault = "unreachable"
	FaultCertificate       Fault = "certificate"
	FaultAddressRefused    Fault = "address_refused"
	FaultRedirected        Fault = "redirected"
	FaultRateLimited       Fault = "rate_limited"
	FaultServerError       Fault = "server_error"
	FaultUnauthorized      Fault = "unauthorized"
	FaultRefused           Fault = "refused"
	FaultMessageRejected   Fault = "message_rejected"
	FaultUnformattable     Fault = "unformattable"
	FaultWebhookGone       Fault = "webhook_gone"
	FaultChannelArchived   Fault = "channel_archived"
	FaultPostingForbidden  Fault = "posting_forbidden"
	FaultWrongThread       Fault = "wrong_thread"
	FaultMailNotConfigured Fault = "mail_not_configured"
	FaultMailSetup         Fault = "mail_setup"
	FaultMailDeferred      Fault = "mail_deferred"
	FaultMailUnreachable   Fault = "mail_unreachable"
	FaultMailCertificate   Fault = "mail_certificate"
	FaultMailQuota         Fault = "mail_quota"
	FaultRecipientRefused  Fault = "recipient_refused"
	FaultDisabled          Fault = "disabled"
	FaultRemoved           Fault = "removed"
	FaultUnconfirmed       Fault = "unconfirmed"
	FaultUnsubscribed      Fault = "unsubscribed"
	FaultErased            Fault = "erased"
	FaultInternal          Fault = "internal"
	FaultInterrupted       Fault = "interrupted"
	FaultOnlyForPeople     Fault = "only_for_people"
	FaultNoOwner           Fault = "no_owner"
	FaultShopSuspended     Fault = "shop_suspended"
	FaultOutdated          Fault = "outdated"
	FaultItemsUnknown      Fault = "items_unknown"
)

// Faults of a delivery to a chat's app, thread or forum.
const (
	FaultAppRemoved      Fault = "app_removed"
	FaultAppLacksRight   Fault = "app_lacks_right"
	FaultNeedsInvitation Fault = "needs_invitation"
	FaultChannelUnseen   Fault = "channel_unseen"
	FaultChannelClosed   Fault = "channel_closed"
	FaultWorkspaceFull   Fault = "workspace_full"
	FaultTagRequired     Fault = "tag_required"
	FaultThreadArchived  Fault = "thread_archived"
)

// Faults of a source.
const (
	FaultNeedsPublicURL  Fault = "needs_public_url"
	FaultPublicURLMoved  Fault = "public_url_moved"
	FaultForeignWebhooks Fault = "foreign_webhooks"
	FaultTokenRefused    Fault = "token_refused"
	FaultMissingRight    Fault = "missing_right"
	FaultNotRegistered   Fault = "not_registered"
	FaultEntityNotFound  Fault = "entity_not_found"
	FaultNotFetched      Fault = "not_fetched"
	FaultSourceBusy      Fault = "source_busy"
	FaultSourceDown      Fault = "source_down"
	FaultSourceRefused   Fault = "source_refused"
	FaultSuspended       Fault = "suspended"
	FaultUninstalled     Fault = "uninstalled"
	FaultAccessRefused   Fault = "access_refused"
	FaultWrongSignature  Fault = "wrong_signature"
	FaultWrongOrigin     Fault = "wrong_origin"
	FaultTooLarge        Fault = "too_large"
	FaultNotStored       Fault = "not_stored"
)

// BlamesDestination reports whether any other message to the same place would have failed too.
func (f Fault) BlamesDestination() bool {
	switch f {
	case FaultTimeout, FaultUnreachable, FaultCertificate, FaultAddressRefused, FaultRedirected, FaultServerError,
		FaultUnauthorized, FaultRefused, FaultWebhookGone, FaultChannelArchived, FaultPostingForbidden, FaultWrongThread,
		FaultAppRemoved, FaultAppLacksRight, FaultNeedsInvitation, FaultChannelUnseen, FaultChannelClosed, FaultWorkspaceFull, FaultTagRequired:
		return true
	}
	return false
}

// LeavesNoMessage reports whether a delivery that was skipped for this has nothing that could be sent later.
func (f Fault) LeavesNoMessage() bool {
	return f == FaultErased || f == FaultOutdated || f == FaultItemsUnknown
}

// Reason says what went wrong and what fixes it. For no fault, or an unknown one, it says nothing.
func (f Fault) Reason() Reason {
	if code := "fault." + string(f); f != "" && words.Has(code) {
		return Because(code)
	}
	return Reason{}
}

// With is the fault's reason, followed by its detail if there is one.
func (f Fault) With(detail Reason) Reason {
	if detail.IsZero() {
		return f.Reason()
	}
	return Because("with_detail", f.Reason(), detail)
}

// SourceError is a failure of a source's API or of the connection to it.
type SourceError struct {
	Fault Fault `json:"fault"`
	// Detail adds specifics, such as the name of the missing right. It never holds a secret or personal data.
	Detail Reason `json:"detail,omitzero"`
	// Until, with FaultSourceBusy, is when to ask again. Such a wait is no failed attempt.
	Until time.Time `json:"-"`
	// ServerError says that the API answered this very call with a 5xx status.
	ServerError bool `json:"-"`
}

func (e *SourceError) Error() string { return e.Unwrap().Error() }

// Unwrap returns the error's Reason.
func (e *SourceError) Unwrap() error { return e.Fault.With(e.Detail) }
