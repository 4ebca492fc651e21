package shoptet

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"notify/adapters/source/inbound"
	"notify/domain"
)

// contact is where each kind of entity names its buyer.
type contact struct {
	Email        string       `json:"email"`
	CustomerGUID string       `json:"customerGuid"`
	Phone        inbound.Text `json:"phone"`
	Customer     wireParty    `json:"customer"`
	// Recipient is a shipment's, whose customer is deprecated.
	Recipient wireParty                 `json:"recipient"`
	Accounts  inbound.List[wireAccount] `json:"accounts"`
	Billing   wireAddress               `json:"billingAddress"`
}

type wireParty struct {
	GUID    string       `json:"guid"`
	Name    string       `json:"name"`
	Company string       `json:"company"`
	Email   string       `json:"email"`
	Phone   inbound.Text `json:"phone"`
}

type wireAccount struct {
	FullName string       `json:"fullName"`
	Email    string       `json:"email"`
	Phone    inbound.Text `json:"phone"`
	Main     bool         `json:"mainAccount"`
}

func (c contact) person() domain.Person {
	var main wireAccount
	for account := range c.Accounts.All() {
		if main == (wireAccount{}) || account.Main {
			main = account
		}
	}
	return domain.Person{
		Name:      cmp.Or(c.Billing.FullName, c.Recipient.Name, c.Customer.Name, main.FullName),
		Company:   cmp.Or(c.Billing.Company, c.Recipient.Company, c.Customer.Company),
		CompanyID: string(c.Billing.CompanyID), VATID: string(c.Billing.VATID),
		Phone: string(cmp.Or(c.Phone, c.Recipient.Phone, c.Customer.Phone, main.Phone)),
		Email: cmp.Or(c.Email, c.Recipient.Email, c.Customer.Email, main.Email),
	}
}

func (c contact) buyer() domain.Buyer {
	return domain.Buyer{Email: c.person().Email, ID: cmp.Or(c.CustomerGUID, c.Customer.GUID)}
}

func buyerIn(entity json.RawMessage) domain.Buyer {
	c, _ := inbound.Decode[contact](entity) // what is no object names nobody
	return c.buyer()
}

type price struct {
	WithVAT    inbound.StrictText `json:"withVat"`
	WithoutVAT inbound.Text       `json:"withoutVat"`
	ToPay      inbound.Scalar     `json:"toPay"`
	Currency   string             `json:"currencyCode"`
}

// amounts returns toPay only if it differs from the total. Either may be null, but a price always has a currency.
func (p price) amounts() (total, toPay *domain.Money, readable bool) {
	total, totalErr := domain.ParseMoney(string(cmp.Or(p.WithVAT.Text, p.ToPay.Text)), p.Currency)
	toPay = optionalMoney(p.ToPay.Text, p.Currency)
	if totalErr != nil || p.Currency == "" {
		return nil, nil, false
	}
	if toPay != nil && toPay.Equal(*total) {
		toPay = nil
	}
	return total, toPay, true
}

type named struct {
	Name string `json:"name"`
}

func withVariant(name, variant string) string {
	if name == "" || variant == "" {
		return name + variant
	}
	return name + " (" + variant + ")"
}

func orderRef(code inbound.Text) domain.OrderRef {
	return domain.OrderRef{OrderID: string(code), OrderNumber: string(code)}
}

// wireDocument is an invoice or a credit note.
type wireDocument struct {
	contact
	Code        inbound.Text           `json:"code"`
	OrderCode   inbound.Text           `json:"orderCode"`
	InvoiceCode inbound.Text           `json:"invoiceCode"`
	Reason      string                 `json:"reasonRemark"`
	Price       price                  `json:"price"`
	Created     timestamp              `json:"creationTime"`
	Paid        inbound.Optional[bool] `json:"paid"`
	Due         inbound.Text           `json:"dueDate"`
}

func (w wireDocument) detail(signal domain.Signal) (domain.Detail, bool) {
	amount, _, priced := w.Price.amounts()
	if string(w.Code) != signal.Entity.ID || !priced {
		return domain.Detail{}, false
	}
	document := &domain.Document{
		ID: signal.Entity.ID, Number: signal.Entity.ID, OrderRef: orderRef(w.OrderCode), InvoiceID: string(w.InvoiceCode),
		Amount: amount, Currency: w.Price.Currency, Reason: w.Reason, Customer: w.person(),
		Paid: w.Paid.Value, DueAt: w.Due.Time(time.DateOnly),
	}
	detail := domain.Detail{Buyer: w.buyer(), UID: uidOf(document.ID, w.Created.time()), CreatedAt: w.Created.time()}
	if signal.Entity.Kind == domain.KindCreditNote {
		detail.CreditNote = document
	} else {
		detail.Invoice = document
	}
	return detail, true
}

type wirePayment struct {
	contact
	Code      inbound.Text       `json:"code"`
	OrderCode inbound.Text       `json:"orderCode"`
	Payment   inbound.StrictText `json:"payment"`
	Created   timestamp          `json:"createdAt"`
	Currency  string             `json:"currencyCode"`
	FullName  string             `json:"billFullName"`
	Company   string             `json:"billCompany"`
	CompanyID inbound.Text       `json:"companyId"`
	VATID     inbound.Text       `json:"vatId"`
	Method    named              `json:"billingMethod"`
}

func (w wirePayment) detail(signal domain.Signal) (domain.Detail, bool) {
	amount, err := domain.ParseMoney(string(w.Payment.Text), w.Currency)
	created := w.Created.time()
	return domain.Detail{Buyer: w.buyer(), UID: uidOf(signal.Entity.ID, created), CreatedAt: created, Payment: &domain.Transfer{
		ID: signal.Entity.ID, OrderRef: orderRef(w.OrderCode), Amount: amount, Currency: w.Currency,
		Method: w.Method.Name, Customer: domain.Person{
			Name: w.FullName, Company: w.Company, Email: w.Email, Phone: string(w.Phone), CompanyID: string(w.CompanyID), VATID: string(w.VATID),
		},
	}}, string(w.Code) == signal.Entity.ID && err == nil
}

type wireCustomer struct {
	contact
	GUID     string `json:"guid"`
	AdminURL string `json:"adminUrl"`
}

func (w wireCustomer) detail(signal domain.Signal) (domain.Detail, bool) {
	person := w.person()
	return domain.Detail{
		Customer: &domain.Customer{ID: w.GUID, Person: person, AdminURL: w.AdminURL},
		Buyer:    domain.Buyer{Email: person.Email, ID: w.GUID},
	}, w.GUID == signal.Entity.ID
}

type wireProduct struct {
	GUID     string                    `json:"guid"`
	Name     string                    `json:"name"`
	URL      string                    `json:"url"`
	Brand    named                     `json:"brand"`
	Changed  timestamp                 `json:"changeTime"`
	Variants inbound.List[wireVariant] `json:"variants"`
}

type wireVariant struct {
	Code     inbound.Text `json:"code"`
	Name     string       `json:"name"`
	Price    inbound.Text `json:"price"`
	Currency string       `json:"currencyCode"`
	Stock    inbound.Text `json:"stock"`
	Minimum  inbound.Text `json:"minStockSupply"`
}

// announcementLag is how long after a change Shoptet is taken to create its event.
const announcementLag = time.Minute

func (w wireProduct) detail(signal domain.Signal) (domain.Detail, bool) {
	first := w.Variants.First()
	detail := domain.Detail{Product: &domain.Product{
		ID: w.GUID, Name: w.Name, SKU: string(first.Code), Brand: w.Brand.Name,
		Price: optionalMoney(first.Price, first.Currency), Currency: first.Currency, URL: w.URL,
	}}
	// A mass event and its single twin may be stamped seconds apart, but find the product in one
	// state. If its change time is too old to explain the event, the event's own time has to do.
	if changed := w.Changed.time(); signal.Revision != "" && changed.After(signal.At.Add(-announcementLag)) {
		shown := sha256.Sum256(fmt.Appendf(nil, "%q", []string{w.Name, w.URL, w.Brand.Name, string(first.Code), string(first.Price)}))
		detail.Revision = fmt.Sprintf("%d-%x", changed.Unix(), shown[:4])
	}
	return detail, w.GUID == signal.Entity.ID
}

// wireStock is the product that a variant's code leads to.
type wireStock wireProduct

func (w wireStock) detail(signal domain.Signal) (domain.Detail, bool) {
	stock := &domain.Stock{SKU: signal.Entity.ID, Name: w.Name, URL: w.URL}
	otherProduct := false
	for variant := range w.Variants.All() {
		if strings.EqualFold(string(variant.Code), stock.SKU) {
			stock.Name = withVariant(w.Name, variant.Name)
			stock.Quantity, stock.Minimum = variant.Stock.Quantity(), variant.Minimum.Quantity()
			return domain.Detail{Stock: stock}, w.GUID != ""
		}
		otherProduct = otherProduct || variant.Code != ""
	}
	return domain.Detail{Stock: stock}, w.GUID != "" && w.Name != "" && !otherProduct
}
