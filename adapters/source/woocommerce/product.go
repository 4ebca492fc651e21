package woocommerce

import (
	"cmp"
	"encoding/json"
	"net/url"
	"strings"
	"time"

	"notify/adapters/source/inbound"
	"notify/domain"
)

const variationType = "variation"

// product is a product or one of its variations.
type product struct {
	ID       inbound.Text `json:"id"`
	Parent   inbound.Text `json:"parent_id,omitempty"`
	Type     string       `json:"type,omitempty"`
	Status   string       `json:"status,omitempty"`
	Name     inbound.Text `json:"name,omitempty"`
	SKU      inbound.Text `json:"sku,omitempty"`
	Price    inbound.Text `json:"price,omitempty"`
	Link     string       `json:"permalink,omitempty"`
	Brands   brand        `json:"brands,omitempty"`
	Created  inbound.Text `json:"date_created_gmt,omitempty"`
	Modified inbound.Text `json:"date_modified_gmt,omitempty"`
	// Counted is true, false or, for a variation that shares its product's stock, "parent".
	Counted     json.RawMessage `json:"manage_stock,omitempty"`
	Quantity    inbound.Text    `json:"stock_quantity,omitempty"`
	StockStatus string          `json:"stock_status,omitempty"`
	LowStock    inbound.Text    `json:"low_stock_amount,omitempty"`
}

type named struct {
	Name inbound.Text `json:"name"`
}

// brand is the name of the first of a product's brands.
type brand string

func (b *brand) UnmarshalJSON(data []byte) error {
	var list inbound.List[named]
	err := list.UnmarshalJSON(data)
	*b = brand(list.First().Name)
	return err
}

func (b brand) MarshalJSON() ([]byte, error) { return json.Marshal([]named{{inbound.Text(b)}}) }

func (p product) modified() time.Time {
	return cmp.Or(p.Modified.Time(gmtLayout), p.Created.Time(gmtLayout))
}

func (p product) isVariation() bool {
	return p.Type == variationType || p.Type == "" && p.Parent != "" && p.Parent != "0"
}

func (p product) unpublished() bool {
	return p.Status == "draft" || p.Status == "auto-draft" || p.Status == "importing" || p.Status == binned
}

// stateKey is the same for a webhook and for a list's row that show the same change.
func (p product) stateKey() string {
	return inbound.Join(" ", productUpdated, string(p.ID), string(p.Modified), p.Status, string(p.Price), string(p.Quantity), p.StockStatus)
}

// url leaves out anything but a web page.
func (p product) url() string {
	if link, err := url.Parse(p.Link); err != nil || link.Scheme != "https" && link.Scheme != "http" {
		return ""
	}
	return p.Link
}

func (s shop) readProduct(webhook domain.Webhook) ([]domain.Signal, error) {
	sent, err := inbound.Decode[product](webhook.Body)
	// Orders and coupons have an id too, but no name. The topic is not signed.
	if err != nil || sent.ID.ID() == "" || sent.Name == "" && sent.StockStatus == "" {
		return s.readOther(webhook)
	}
	if sent.unpublished() {
		return []domain.Signal{{Entity: sent.entity(domain.KindProduct), At: sent.modified(), Remark: domain.Because("woocommerce.unpublished")}}, nil
	}
	created := sent.Created.Time(gmtLayout)
	if webhook.Topic == productUpdated || !inbound.JustCreated(created, sent.modified()) {
		return sent.signals(s.settings(), domain.ProductUpdated), nil
	}
	signals := sent.signals(s.settings(), domain.ProductCreated)
	// A product that is added with nothing in stock has not sold out.
	if len(signals) > 1 && sent.modified().Equal(created) {
		signals[1].Baseline = true
	}
	return signals, nil
}

func (p product) entity(kind domain.Kind) domain.Entity {
	return domain.Entity{Kind: kind, ID: p.ID.ID()}
}

// signals gives the product's signal and, if it has a stock of its own, that of the stock.
func (p product) signals(settings shopSettings, event domain.EventName) []domain.Signal {
	signals := []domain.Signal{p.signal(settings, event)}
	if p.stock(settings) != nil {
		signals = append(signals, p.stockSignal(settings))
	}
	return signals
}

// signal states no event of a variation, whose product has webhooks of its own.
func (p product) signal(settings shopSettings, event domain.EventName) domain.Signal {
	signal := domain.Signal{Entity: p.entity(domain.KindProduct), At: p.modified()}
	if p.isVariation() {
		return signal
	}
	signal.Events, signal.Detail = []domain.EventName{event}, &domain.Detail{Product: p.describe(settings)}
	if event == domain.ProductUpdated {
		signal.Revision = string(p.Modified)
	} else {
		signal.At, signal.Detail.CreatedAt = p.Created.Time(gmtLayout), p.Created.Time(gmtLayout)
	}
	return signal
}

func (p product) describe(settings shopSettings) *domain.Product {
	currency := settings.Currency.Currency()
	return &domain.Product{
		ID: p.ID.ID(), Name: plainLabel(string(p.Name)), SKU: string(p.SKU), Brand: plainLabel(string(p.Brands)),
		Price: p.Price.MoneyOrNil(currency), Currency: currency, URL: p.url(),
	}
}

func (p product) stockSignal(settings shopSettings) domain.Signal {
	return domain.Signal{Entity: p.entity(domain.KindStock), At: p.modified(), Measured: true, Detail: &domain.Detail{Stock: p.stock(settings)}}
}

// stock is nil for one that has none of its own: it shares its product's, or only sums up its variations or parts.
func (p product) stock(settings shopSettings) *domain.Stock {
	stock := &domain.Stock{SKU: string(p.SKU), Name: plainLabel(string(p.Name)), URL: p.url()}
	switch counted := strings.Trim(string(p.Counted), `"`); {
	case counted == "true" && p.Quantity.Quantity() != "":
		stock.Quantity, stock.Minimum = p.Quantity.Quantity(), cmp.Or(p.LowStock.Quantity(), settings.LowStock.Quantity())
	case counted == "parent" || p.Type == "variable" || p.Type == "grouped" || p.StockStatus == "":
		return nil
	case p.StockStatus == "outofstock" || p.StockStatus == "onbackorder":
		stock.Quantity = "0"
	}
	return stock
}
