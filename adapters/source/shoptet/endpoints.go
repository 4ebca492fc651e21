package shoptet

import (
	"net/http"
	"net/url"
	"strings"
)

// endpoint is one operation of the API, with the group of rights that it belongs to.
type endpoint struct{ method, path, group string }

var (
	getEshop           = endpoint{http.MethodGet, "/api/eshop", "Eshop"}
	listWebhooks       = endpoint{http.MethodGet, "/api/webhooks", "Webhooks"}
	createWebhooks     = endpoint{http.MethodPost, "/api/webhooks", "Webhooks"}
	updateWebhook      = endpoint{http.MethodPatch, "/api/webhooks/{id}", "Webhooks"}
	deleteWebhook      = endpoint{http.MethodDelete, "/api/webhooks/{id}", "Webhooks"}
	renewSignatureKey  = endpoint{http.MethodPost, "/api/webhooks/renew-signature-key", "Webhooks"}
	listNotifications  = endpoint{http.MethodGet, "/api/webhooks/notifications", "Webhooks"}
	listOrders         = endpoint{http.MethodGet, "/api/orders", "Orders"}
	getOrder           = endpoint{http.MethodGet, "/api/orders/{code}", "Orders"}
	getInvoice         = endpoint{http.MethodGet, "/api/invoices/{code}", "Invoices"}
	listCreditNotes    = endpoint{http.MethodGet, "/api/credit-notes", "Credit notes"}
	getCreditNote      = endpoint{http.MethodGet, "/api/credit-notes/{code}", "Credit notes"}
	getProofPayment    = endpoint{http.MethodGet, "/api/proof-payments/{code}", "Proof payments"}
	getCustomer        = endpoint{http.MethodGet, "/api/customers/{guid}", "Customers"}
	getProduct         = endpoint{http.MethodGet, "/api/products/{guid}", "Products"}
	getProductByCode   = endpoint{http.MethodGet, "/api/products/code/{code}", "Products"}
	listProductReviews = endpoint{http.MethodGet, "/api/reviews/products", "Reviews"}
	listShopReviews    = endpoint{http.MethodGet, "/api/reviews/project", "Reviews"}
	getShipment        = endpoint{http.MethodGet, "/api/shipments/{guid}", "Delivery"}
)

func (e endpoint) String() string { return e.method + " " + e.path }

// call is one request to an endpoint.
type call struct {
	endpoint endpoint
	// id takes the place of the path's placeholder.
	id string
	// keepSlashes leaves the slashes in id unescaped.
	keepSlashes bool
	query       url.Values
	// data, if set, is sent as the body's "data".
	data any
}

func (c call) target() string {
	prefix, _, _ := strings.Cut(c.endpoint.path, "{")
	id := url.PathEscape(c.id)
	if c.keepSlashes {
		id = strings.ReplaceAll(id, "%2F", "/")
	}
	target := prefix + id
	if len(c.query) > 0 {
		target += "?" + c.query.Encode()
	}
	return target
}
