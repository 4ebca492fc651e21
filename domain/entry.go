package domain

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/goccy/go-json"
)

// EntryID identifies an entry. Within a shop, a later entry has a higher one.
type EntryID int64

func (id EntryID) String() string { return strconv.FormatInt(int64(id), 10) }

// Entry is one line of the log. It is permanent, so personal data belongs in its payload.
type Entry struct {
	ID   EntryID
	Shop string
	At   time.Time
	// Trace is the entry that began the trace, as a rule the webhook. Zero: this one.
	Trace EntryID
	// Subject is the order's number or the entity's id.
	Subject string
	// By is set where a person or their program acted.
	By   Actor
	Fact Fact
}

// TraceID returns the entry that began this one's trace.
func (e Entry) TraceID() EntryID {
	if e.Trace == 0 {
		return e.ID
	}
	return e.Trace
}

// Actor is who did something.
type Actor struct {
	Via Via `json:"via"`
	// Name is a login, an email address or a token's name. It is stored under the shop's key.
	Name string `json:"name,omitempty"`
	// Credential is the key of the session or token with which they act, if any. It is not logged.
	Credential string `json:"-"`
}

// IsOperator is false of a shop's own sessions and tokens, even those that the operator made.
func (a Actor) IsOperator() bool { return a.Via == ViaCommandLine || a.Via == ViaOperator }

func (a Actor) String() string {
	if a.Name == "" {
		return string(a.Via)
	}
	return a.Name + " (" + string(a.Via) + ")"
}

// Via is the way by which an actor came.
type Via string

// The ways in.
const (
	ViaCommandLine Via = "command line"
	// ViaOperator is the operator's API or page.
	ViaOperator Via = "operator"
	ViaConsole  Via = "console"
	ViaAPI      Via = "API"
	ViaAddon    Via = "add-on"
	ViaEmail    Via = "email"
)

// EntryType names a kind of fact, as the log shows and stores it.
type EntryType string

// Fact is what an entry records.
type Fact interface {
	Type() EntryType
	// Describe says it in one line of English.
	Describe() string
}

// Payload is the erasable part of an entry. At most one of Webhook, Detail, OutboundMessage, Plan, Line, Rule and Values is set.
type Payload struct {
	Webhook  *Webhook         `json:"webhook,omitempty"`
	Detail   *Detail          `json:"detail,omitempty"`
	Outbound *OutboundMessage `json:"parcel,omitempty"`
	Plan     *Plan            `json:"plan,omitempty"`
	Line     *DigestLine      `json:"line,omitempty"`
	Rule     *Rule            `json:"rule,omitempty"`
	// Values are those behind a ShopChanged, by each change's Target. A rule's are in its own versions.
	Values map[string][]ValueChange `json:"values,omitempty"`
	// Buyers are the keyed hashes by which erasure finds it.
	Buyers []string `json:"buyers,omitempty"`
}

// ErrErased is the failure to read a payload that was erased.
var ErrErased = Fail(NotFound, "entry.erased")

var factDecoders = decodersOf(
	decoder[WebhookReceived], decoder[WebhookRecovered], decoder[WebhookIgnored], decoder[WebhookUnreadable],
	decoder[WebhookReprocessed], decoder[WebhooksRefused],
	decoder[DetailFetched], decoder[DetailRead], decoder[DetailDelayed], decoder[DetailMissing], decoder[OrdersNoted], decoder[OrdersRequested],
	decoder[EventRaised], decoder[EventRepeated], decoder[EventEvaluated],
	decoder[DigestGathered], decoder[DigestClosed],
	decoder[DeliveriesPlanned], decoder[DeliveryQueued], decoder[DeliveryAttempted], decoder[DeliveryHeld], decoder[DeliverySkipped],
	decoder[DeliveryReleased], decoder[DeliveryReplayed], decoder[DeliveryInterrupted], decoder[DeliveryMoved], decoder[MoveRequested],
	decoder[MessageEdited],
	decoder[DestinationPaused], decoder[DestinationResumed], decoder[DestinationTested],
	decoder[ShopChanged], decoder[RuleChanged], decoder[SourceChecked], decoder[SourceDisconnected], decoder[WebhooksVanished],
	decoder[InstallStatusChanged], decoder[AccessChanged],
	decoder[ConcernReported], decoder[ConcernCleared], decoder[ConcernDismissed], decoder[OwnersMailed], decoder[OwnerMailFared],
	decoder[ShopSuspended], decoder[ShopReinstated], decoder[QuotaSet],
	decoder[DataErased], decoder[DataExported], decoder[AmountKept],
)

type factDecoder func(data []byte) (Fact, error)

func decoder[F Fact]() (EntryType, factDecoder) {
	var zero F
	return zero.Type(), func(data []byte) (Fact, error) {
		var fact F
		err := json.Unmarshal(data, &fact)
		return fact, err
	}
}

func decodersOf(makers ...func() (EntryType, factDecoder)) map[EntryType]factDecoder {
	decoders := make(map[EntryType]factDecoder, len(makers))
	for _, maker := range makers {
		entryType, decode := maker()
		decoders[entryType] = decode
	}
	return decoders
}

// DecodeFact reads a fact that was stored as JSON.
func DecodeFact(entryType EntryType, data []byte) (Fact, error) {
	decode, known := factDecoders[entryType]
	if !known {
		return nil, fmt.Errorf("unknown type of entry %q", entryType)
	}
	return decode(data)
}

// EntryTypes lists every type of entry.
func EntryTypes() []EntryType { return slices.Sorted(maps.Keys(factDecoders)) }
