package shopify

import (
	"bytes"
	"cmp"
	"encoding/json"
	"net/url"
	"strings"
	"time"

	"notify/adapters/source/inbound"
	"notify/domain"
)

// head is what most resources have in common.
type head struct {
	ID        inbound.Text `json:"id"`
	GlobalID  string       `json:"admin_graphql_api_id"`
	CreatedAt inbound.Text `json:"created_at"`
	UpdatedAt inbound.Text `json:"updated_at"`
}

// is reports whether the body is of the given resource: by its global id or, without one, by its looks.
func (h head) is(resource string, looksSo bool) bool {
	if h.GlobalID != "" {
		looksSo = strings.HasPrefix(h.GlobalID, "gid://shopify/"+resource+"/")
	}
	return looksSo && h.ID.ID() != ""
}

func (h head) times() (created, updated time.Time) {
	created = h.CreatedAt.Time(time.RFC3339)
	return created, cmp.Or(h.UpdatedAt.Time(time.RFC3339), created)
}

type customer struct {
	ID        inbound.Text `json:"id"`
	Email     string       `json:"email"`
	FirstName string       `json:"first_name"`
	LastName  string       `json:"last_name"`
	Phone     inbound.Text `json:"phone"`
}

var readers = map[string]func(domain.Webhook) (domain.Signal, error){
	"orders/create":              readOrder,
	"orders/updated":             readOrder,
	"orders/paid":                readOrder,
	"orders/cancelled":           readOrder,
	"orders/fulfilled":           readOrder,
	"orders/partially_fulfilled": readOrder,
	"orders/delete":              readDeletedOrder,
	"refunds/create":             readRefund,
	"customers/create":           readCustomer,
	"customers/redact":           readRedaction,
	"shop/redact":                readRedaction,
}

// furtherReaders add the catalogue's signals to that of a topic's own event, which a rule gets whatever the body is.
var furtherReaders = map[string]func(domain.Source, domain.Webhook) []domain.Signal{
	"products/create":         readProduct,
	"products/update":         readProduct,
	"fulfillments/create":     readShipment,
	"fulfillments/update":     readShipment,
	"inventory_levels/update": readStockChange,
}

// Translate implements sources.Source.
func (*Adapter) Translate(source domain.Source, webhook domain.Webhook) ([]domain.Signal, error) {
	switch {
	case webhook.Topic == "":
		return nil, domain.Because("inbound.no_topic", topicHeader)
	case strings.HasPrefix(webhook.Topic, listedPrefix):
		return readListed(webhook)
	case bytes.HasPrefix(webhook.Body, []byte("<")):
		return nil, domain.Because("shopify.xml")
	}
	read := readers[webhook.Topic]
	if read == nil {
		read = readOther
	}
	signal, err := read(webhook)
	if err != nil {
		return nil, err
	}
	signal.Native = domain.NativeEvent(Type, webhook.Topic)
	signals := []domain.Signal{signal}
	if readFurther := furtherReaders[webhook.Topic]; readFurther != nil {
		signals = append(signals, readFurther(source, webhook)...)
	}
	for _, signal := range signals {
		if signal.Detail != nil {
			signal.Detail.Buyer = signal.Buyer
		}
	}
	return inbound.Shorten(webhook.Body, signals...), nil
}

func notA(what string) error { return domain.Because("shopify.other_body", what) }

func adminURL(webhook domain.Webhook, section, id string) string {
	if webhook.Origin == "" {
		return ""
	}
	return "https://" + webhook.Origin + "/admin/" + section + "/" + url.PathEscape(id)
}

func readOther(webhook domain.Webhook) (domain.Signal, error) {
	sent, err := inbound.Decode[struct {
		head
		OrderID  inbound.Text `json:"order_id"`
		Email    string       `json:"email"`
		Customer customer     `json:"customer"`
	}](webhook.Body)
	if err != nil {
		return domain.Signal{}, err
	}
	signal := domain.Signal{
		Order: sent.OrderID.ID(), At: sent.UpdatedAt.Time(time.RFC3339),
		Buyer: domain.Buyer{Email: cmp.Or(sent.Email, sent.Customer.Email), ID: sent.Customer.ID.ID()},
	}
	if id := sent.ID.ID(); id != "" {
		resource, _, _ := strings.Cut(webhook.Topic, "/")
		signal.Entity = domain.Entity{Kind: domain.Kind(resource), ID: id}
		if resource == "customers" {
			signal.Buyer.ID = id
		}
	}
	return signal, nil
}

func readCustomer(webhook domain.Webhook) (domain.Signal, error) {
	sent, err := inbound.Decode[struct {
		head
		Email          string       `json:"email"`
		FirstName      string       `json:"first_name"`
		LastName       string       `json:"last_name"`
		Phone          inbound.Text `json:"phone"`
		DefaultAddress address      `json:"default_address"`
		TotalPrice     inbound.Text `json:"total_price"`
		OrderID        inbound.Text `json:"order_id"`
	}](webhook.Body)
	if err != nil {
		return domain.Signal{}, err
	}
	person := domain.Person{Name: inbound.FullName(sent.FirstName, sent.LastName), Company: sent.DefaultAddress.Company, Email: sent.Email}
	if !sent.is("Customer", sent.TotalPrice+sent.OrderID == "" && person != domain.Person{}) {
		return domain.Signal{}, notA("a customer")
	}
	id := sent.ID.ID()
	person.Phone = string(cmp.Or(sent.Phone, sent.DefaultAddress.Phone))
	created, updated := sent.times()
	signal := domain.Signal{Entity: domain.Entity{Kind: domain.KindCustomer, ID: id}, At: created, Buyer: domain.Buyer{Email: sent.Email, ID: id}}
	if !inbound.JustCreated(created, updated) {
		signal.Remark = domain.Because("shopify.old_customer")
		return signal, nil
	}
	signal.Events = []domain.EventName{domain.CustomerCreated}
	signal.Detail = &domain.Detail{
		Customer: &domain.Customer{ID: id, Person: person, AdminURL: adminURL(webhook, "customers", id)},
		Test:     webhook.Headers[testHeader] == "true",
	}
	return signal, nil
}

// readRedaction erases only for a body that can be nothing else: erasure cannot be
// undone, and one app's secret signs the webhooks of all the shops that installed it.
func readRedaction(webhook domain.Webhook) (domain.Signal, error) {
	sent, err := inbound.Decode[struct {
		ShopID     inbound.Text   `json:"shop_id"`
		ShopDomain string         `json:"shop_domain"`
		Customer   customer       `json:"customer"`
		Orders     []inbound.Text `json:"orders_to_redact"`

		ID              json.RawMessage `json:"id"`
		DataRequest     json.RawMessage `json:"data_request"`
		OrdersRequested json.RawMessage `json:"orders_requested"`
	}](webhook.Body)
	if err != nil {
		return domain.Signal{}, err
	}

	signal := domain.Signal{Entity: domain.Entity{Kind: "shop", ID: sent.ShopID.ID()}, Erase: domain.EraseSource}
	shaped := namesOnlyAShop(webhook.Body)
	if webhook.Topic == "customers/redact" {
		buyer := domain.Buyer{Email: sent.Customer.Email, ID: sent.Customer.ID.ID()}
		signal.Buyer, signal.Erase = buyer, domain.EraseBuyer
		for _, order := range sent.Orders {
			signal.EraseOrders = append(signal.EraseOrders, order.ID())
		}
		// A request to see the data differs only in these members.
		shaped = buyer != domain.Buyer{} && sent.ID == nil && sent.DataRequest == nil && sent.OrdersRequested == nil
	}
	if !shaped || sent.ShopID.ID() == "" || sent.ShopDomain == "" {
		return domain.Signal{}, notA("a request for erasure")
	}
	if webhook.Origin == "" || shopDomain(sent.ShopDomain) != webhook.Origin {
		signal.Erase, signal.Remark = "", domain.Because("shopify.foreign_erasure")
	}
	return signal, nil
}

func namesOnlyAShop(body []byte) bool {
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	return decoder.Decode(&struct {
		ID     inbound.Text `json:"shop_id"`
		Domain inbound.Text `json:"shop_domain"`
	}{}) == nil
}
