package domain

import (
	"maps"
	"slices"
	"time"
)

// Fault names why something outside Notify did not work. The log stores the
// name, so that each reader is told the reason in their own language.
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
	FaultRecipientRefused  Fault = "recipient_refused"
	FaultDisabled          Fault = "disabled"
	FaultRemoved           Fault = "removed"
	FaultUnconfirmed       Fault = "unconfirmed"
	FaultUnsubscribed      Fault = "unsubscribed"
	FaultErased            Fault = "erased"
	FaultInternal          Fault = "internal"
	FaultInterrupted       Fault = "interrupted"
	FaultOutdated          Fault = "outdated"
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
)

var reasons = map[Fault]string{
	FaultTimeout:           "The destination did not answer in time. Check that it is running.",
	FaultUnreachable:       "The destination could not be reached. Check its address and that it is running.",
	FaultCertificate:       "The destination's TLS certificate is not valid. Have it renewed.",
	FaultAddressRefused:    "The destination is not at a public HTTPS address. Use one that is.",
	FaultRedirected:        "The destination answered with a redirect, which is not followed. Enter the final address.",
	FaultRateLimited:       "The destination asked for fewer messages. A digest would send fewer.",
	FaultServerError:       "The destination had an error of its own. If it lasts, ask whoever runs it.",
	FaultUnauthorized:      "The destination denied access. Check its address and secret.",
	FaultRefused:           "The destination refused the request. Check its address.",
	FaultMessageRejected:   "The destination rejected this message. Check the rule's message.",
	FaultUnformattable:     "The message could not be formatted for this destination. Check the rule's message.",
	FaultWebhookGone:       "The webhook was deleted or revoked. Create a new one and enter its URL.",
	FaultChannelArchived:   "The channel was archived or deleted. Restore it, or enter a webhook for another.",
	FaultPostingForbidden:  "Posting to this channel is forbidden. Ask the workspace's administrator to allow it.",
	FaultWrongThread:       "The channel needs an open thread. Add or correct ?thread_id= in the webhook's URL.",
	FaultMailNotConfigured: "No mail server is set up. The operator has to set NOTIFY_SMTP_URL and NOTIFY_MAIL_FROM.",
	FaultMailSetup:         "The mail server refused Notify's login, sender or encryption. The operator has to check NOTIFY_SMTP_URL and NOTIFY_MAIL_FROM.",
	FaultMailDeferred:      "The mail server asked to try again later.",
	FaultRecipientRefused:  "The mail server refused the recipient. Check the email address.",
	FaultDisabled:          "The destination is switched off. Switch it on and send again.",
	FaultRemoved:           "The destination or the recipient was removed.",
	FaultUnconfirmed:       "The recipient has not confirmed their address. Ask them to open the confirmation email.",
	FaultUnsubscribed:      "The recipient has unsubscribed.",
	FaultErased:            "The personal data that it needed was erased.",
	FaultInternal:          "Notify itself failed at this, again and again. The operator's log has the cause.",
	FaultInterrupted:       "Notify stopped during this attempt, so the message may have arrived. It is sent again under the same id.",
	FaultOutdated:          "The message was no longer true when it could be sent.",

	FaultNeedsPublicURL:  "The shop cannot reach Notify. The operator has to set NOTIFY_PUBLIC_URL to a public address.",
	FaultPublicURLMoved:  "The shop's webhooks point at another address than NOTIFY_PUBLIC_URL. If Notify has moved, the operator runs `notify source move`.",
	FaultForeignWebhooks: "This token already serves another integration's webhooks, which a new signature key would break. Create a token for Notify alone.",
	FaultTokenRefused:    "The shop refused the API token. Create a new token and enter it.",
	FaultMissingRight:    "Notify lacks a right that it needs. Grant it in the shop's administration.",
	FaultNotRegistered:   "A webhook that a rule needs is not registered with the shop.",
	FaultEntityNotFound:  "The shop does not have it any more.",
	FaultNotFetched:      "It was not read at the time, because no rule needed it.",
	FaultSourceBusy:      "The shop's API asked Notify to wait.",
	FaultSourceDown:      "The shop's API is not answering as it should. Notify keeps trying.",
	FaultSourceRefused:   "The shop's API refused the request or gave an answer that cannot be read.",
	FaultSuspended:       "The add-on is suspended. Resume it in the shop's administration.",
	FaultUninstalled:     "The add-on was uninstalled. Install it again to get messages.",
	FaultAccessRefused:   "The shop refuses the add-on's access. Notify keeps trying. If the add-on was removed, install it again.",
	FaultWrongSignature:  "Requests arrive with a missing, wrong or stale signature. Check that the secret here is the one in the shop.",
	FaultWrongOrigin:     "Signed requests arrive from another shop's domain. If the shop has moved, enter its new domain.",
}

// Reason says in English what went wrong and what fixes it.
func (f Fault) Reason() string { return reasons[f] }

// Faults lists every fault.
func Faults() []Fault { return slices.Sorted(maps.Keys(reasons)) }

// SourceError is a failure of a source's API or of the connection to it.
type SourceError struct {
	Fault Fault `json:"fault"`
	// Detail adds specifics, such as the name of the missing right. It never holds a secret or personal data.
	Detail string `json:"detail,omitempty"`
	// Until, with FaultSourceBusy, is when to ask again. Such a wait is no failed attempt.
	Until time.Time `json:"-"`
	// ServerError says that the API answered this very call with a 5xx status.
	ServerError bool `json:"-"`
}

func (e *SourceError) Error() string {
	if e.Detail == "" {
		return e.Fault.Reason()
	}
	return e.Fault.Reason() + " (" + e.Detail + ")"
}
