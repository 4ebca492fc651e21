package shoptetsim

import (
	"encoding/json"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	maxBatch     = 50
	maxURLLength = 2000
	keyLength    = 32
)

// Registration is a webhook that an integration has asked for.
type Registration struct {
	ID    int
	Event string
	URL   string

	payload          bool
	created, updated time.Time
}

// actions lists, for each subject, the events that can be registered.
var actions = map[string]string{
	"availability": "create update delete", "brand": "create update delete",
	"category":      "create update delete massCreate massUpdate massDelete",
	"creditNote":    "create update delete",
	"customer":      "create update delete disableOrders enableOrders import",
	"customerGroup": "create update delete", "deliveryNote": "create update delete",
	"discountCoupon": "create update delete massCreate massDelete",
	"eshop":          "currencies billingInformation settingsInformation design mandatoryFields projectDomain",
	"invoice":        "create update delete massUpdate", "job": "finished", "mailingListEmail": "create delete",
	"order":               "create update delete cancel paid massCreate massUpdate massPaid",
	"orderHistoryRemarks": "change", "orderStatusesList": "change", "paymentMethod": "change", "pricelist": "create delete",
	"product":             "create update delete massCreate massUpdate massDelete",
	"productVariant":      "create update delete massCreate massUpdate massDelete",
	"productVariantPrice": "update massUpdate", "productReview": "created", "projectReview": "create",
	"proformaInvoice": "create update delete", "proofPayment": "create update delete",
	"quantityDiscount": "create update delete massUpdate massDelete",
	"salesChannel":     "create update delete", "sectionArticle": "create update delete",
	"shipment": "create update fail", "shippingMethod": "change", "shippingRequest": "cancelled confirmed",
	"stock":    "movement inStock soldOut minStockSupplyReached",
	"supplier": "create update delete", "warranty": "create update delete",
}

var exclusivePairs = [][2]string{
	{"order:update", "order:cancel"},
	{"customer:update", "customer:disableOrders"},
	{"customer:update", "customer:enableOrders"},
}

// Registrations returns the registered webhooks, oldest first.
func (s *Shop) Registrations() []Registration {
	defer s.read()()
	return slices.Clone(s.access.registrations)
}

// RegisteredEvents returns the registered events, sorted.
func (s *Shop) RegisteredEvents() []string {
	var events []string
	for _, registration := range s.Registrations() {
		events = append(events, registration.Event)
	}
	slices.Sort(events)
	return events
}

// Register adds a webhook as another user of the same token would.
func (s *Shop) Register(event, url string) {
	defer s.write()()
	s.register(event, url, false)
}

// DropRegistrations makes these registrations vanish; with no events, all of them.
func (s *Shop) DropRegistrations(events ...string) {
	defer s.write()()
	s.access.registrations = slices.DeleteFunc(s.access.registrations, func(r Registration) bool {
		return len(events) == 0 || slices.Contains(events, r.Event)
	})
}

// SignatureKey returns the key in force; empty before the first renewal.
func (s *Shop) SignatureKey() string {
	defer s.read()()
	return s.access.key
}

func (s *Shop) register(event, url string, payload bool) Registration {
	registration := Registration{ID: s.nextID(), Event: event, URL: url, payload: payload, created: s.now()}
	s.access.registrations = append(s.access.registrations, registration)
	return registration
}

func (s *Shop) registration(event string) (Registration, bool) {
	for _, registration := range s.access.registrations {
		if registration.Event == event {
			return registration, true
		}
	}
	return Registration{}, false
}

func (s *Shop) renderRegistration(r Registration) object {
	rendered := object{"id": r.ID, "event": r.Event, "url": r.URL, "created": s.stamp(r.created), "updated": s.stamp(r.updated)}
	rendered["sendPayload"] = nil
	if r.payload {
		rendered["sendPayload"] = "full"
	}
	return rendered
}

func (s *Shop) listWebhooks(r *http.Request) reply {
	return paged(r, listing{"webhooks", 20, 500}, s.access.registrations, s.renderRegistration)
}

type wantedWebhook struct {
	Event       string `json:"event"`
	URL         string `json:"url"`
	SendPayload string `json:"sendPayload"`
}

func decodeData[T any](r *http.Request) (T, bool) {
	var body struct {
		Data T `json:"data"`
	}
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&body)
	return body.Data, err == nil
}

func invalidData(message string) reply {
	return refuse(http.StatusUnprocessableEntity, "invalid-request-data", message)
}

// createWebhooks refuses the whole batch for a conflict or a missing right. Any
// other mistake costs only its entry: 201 with errors, or 422 if none is left.
func (s *Shop) createWebhooks(r *http.Request) reply {
	batch, ok := decodeData[[]wantedWebhook](r)
	if !ok || len(batch) == 0 {
		return invalidData("The body must hold a list of webhooks.")
	}
	if len(batch) > maxBatch {
		return refuse(http.StatusRequestEntityTooLarge, "too-many-entries", "At most 50 webhooks can be sent at once.")
	}
	present := func(event string) bool {
		_, registered := s.registration(event)
		return registered || slices.ContainsFunc(batch, func(w wantedWebhook) bool { return w.Event == event })
	}
	for _, pair := range exclusivePairs {
		if present(pair[0]) && present(pair[1]) {
			return refuse(http.StatusConflict, "conflict", pair[0]+" cannot be registered together with "+pair[1]+".")
		}
	}
	if slices.ContainsFunc(batch, func(w wantedWebhook) bool { return s.script.deniesEvent(w.Event) }) {
		return noRights()
	}

	answer := reply{status: http.StatusUnprocessableEntity}
	var created []object
	for i, wanted := range batch {
		if code, message := s.objection(wanted); code != "" {
			answer.errors = append(answer.errors, apiError{code, message, "data[" + strconv.Itoa(i) + "]"})
			continue
		}
		created = append(created, s.renderRegistration(s.register(wanted.Event, wanted.URL, wanted.SendPayload == "full")))
		answer.status, answer.data = http.StatusCreated, object{"webhooks": created}
	}
	return answer
}

func (s *Shop) objection(wanted wantedWebhook) (code, message string) {
	subject, action, _ := strings.Cut(wanted.Event, ":")
	_, exists := s.registration(wanted.Event)
	switch {
	case !slices.Contains(strings.Fields(actions[subject]), action):
		return "invalid-event", "Unknown event."
	case !acceptableURL(wanted.URL):
		return "invalid-url", "The URL is too long or has a port other than 80, 8080, 443 and 8443."
	case exists:
		return "webhook-exists", "Webhook already exists for this event"
	default:
		return "", ""
	}
}

// acceptableURL applies Shoptet's rules, except that loopback may use any port.
func acceptableURL(text string) bool {
	target, err := url.Parse(text)
	if err != nil || len(text) > maxURLLength || target.Host == "" || (target.Scheme != "http" && target.Scheme != "https") {
		return false
	}
	return isLoopback(target.Hostname()) || slices.Contains([]string{"", "80", "8080", "443", "8443"}, target.Port())
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return host == "localhost" || (err == nil && address.IsLoopback())
}

func (s *Shop) registrationIndex(r *http.Request) int {
	return slices.IndexFunc(s.access.registrations, func(known Registration) bool { return strconv.Itoa(known.ID) == r.PathValue("id") })
}

func (s *Shop) updateWebhook(r *http.Request) reply {
	i := s.registrationIndex(r)
	if i < 0 {
		return notFound("webhook")
	}
	wanted, ok := decodeData[wantedWebhook](r)
	if !ok || wanted.Event != "" || !acceptableURL(wanted.URL) {
		return invalidData("Only the URL can be changed, and only to a valid one.")
	}
	s.access.registrations[i].URL, s.access.registrations[i].updated = wanted.URL, s.now()
	return found(nil)
}

func (s *Shop) deleteWebhook(r *http.Request) reply {
	i := s.registrationIndex(r)
	if i < 0 {
		return notFound("webhook")
	}
	s.access.registrations = slices.Delete(s.access.registrations, i, i+1)
	return found(nil)
}

func (s *Shop) renewKey(*http.Request) reply {
	s.access.key = randomHex(keyLength)
	s.stats.KeyRenewals++
	return found(object{"signatureKey": s.access.key})
}
