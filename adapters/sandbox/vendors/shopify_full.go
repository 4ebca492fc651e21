package vendors

import (
	"fmt"
	"strings"
	"text/template"
	"time"
)

// FullSale is a Sale of the size that a real shop sends, for measuring: it has every field of
// Shopify's order, which makes 8 kB with one item and 1.1 kB for each further one. The id seeds
// the buyer, the goods and the tokens, so two orders have no more in common than real ones do.
func (s Shopify) FullSale(id int64, items int, secret string, at time.Time) Request {
	order := fullOrder{chance: newChance(id), ID: id, At: at.In(time.FixedZone("", 2*60*60)).Format(time.RFC3339)}
	order.Buyer, order.Token = order.buyer(), order.Hex(16)
	order.Shipping = cents(100 * (59 + 10*order.IntN(8)))
	for range items {
		line := order.line()
		order.Lines = append(order.Lines, line)
		order.Goods += line.Total()
		order.Grams += line.Grams * line.Quantity
	}
	var body strings.Builder
	if err := fullOrderJSON.Execute(&body, order); err != nil {
		panic(err) // The template is a constant.
	}
	request := s.Sale(id, secret, at)
	request.Body = []byte(strings.ReplaceAll(body.String(), "/", `\/`))
	return s.Repeat(request, secret, at)
}

type fullOrder struct {
	chance
	ID              int64
	At, Token       string
	Buyer           buyer
	Lines           []line
	Goods, Shipping cents
	Grams           int
}

func (o fullOrder) Total() cents { return o.Goods + o.Shipping }

// ShopifyID makes up an id of thirteen digits.
func (c chance) ShopifyID() int64 { return 6e12 + c.Int64N(3e12) }

var fullOrderJSON = template.Must(template.New("order").Funcs(template.FuncMap{
	"set": func(amount cents) string {
		return fmt.Sprintf(`{"shop_money":{"amount":"%[1]s","currency_code":"CZK"},"presentment_money":{"amount":"%[1]s","currency_code":"CZK"}}`, amount)
	},
}).Parse(strings.ReplaceAll(`
{{define "taxes"}}[{"channel_liable":false,"price":"{{.Tax}}","price_set":{{set .Tax}},"rate":0.21,"title":"DPH"}]{{end}}
{{define "address"}}"first_name":"{{.First}}","address1":"{{.Street}}","phone":"{{.Phone}}","city":"{{.City}}","zip":"{{.Zip}}","province":null,
"country":"Czech Republic","last_name":"{{.Last}}","address2":null,"company":null,"name":"{{.First}} {{.Last}}","country_code":"CZ","province_code":null{{end}}
{{$id := .ShopifyID}}{{$customer := .ShopifyID}}
{"id":{{$id}},"admin_graphql_api_id":"gid://shopify/Order/{{$id}}","app_id":580111,"browser_ip":"{{.Buyer.IP}}","buyer_accepts_marketing":false,
"cancel_reason":null,"cancelled_at":null,"cart_token":"{{.Code 24}}","checkout_id":3{{.ShopifyID}},"checkout_token":"{{.Hex 16}}",
"client_details":{"accept_language":"cs-CZ","browser_height":null,"browser_ip":"{{.Buyer.IP}}","browser_width":null,"session_hash":null,
"user_agent":"{{.Buyer.Browser}}"},"closed_at":null,"company":null,"confirmation_number":"{{.Code 9}}","confirmed":true,
"contact_email":"{{.Buyer.Email}}","created_at":"{{.At}}","currency":"CZK","current_shipping_price_set":{{set .Shipping}},
"current_subtotal_price":"{{.Goods}}","current_subtotal_price_set":{{set .Goods}},"current_total_additional_fees_set":null,
"current_total_discounts":"0.00","current_total_discounts_set":{{set 0}},"current_total_duties_set":null,
"current_total_price":"{{.Total}}","current_total_price_set":{{set .Total}},"current_total_tax":"{{.Total.Tax}}","current_total_tax_set":{{set .Total.Tax}},
"customer_locale":"cs-CZ","device_id":null,"discount_codes":[],"duties_included":false,"email":"{{.Buyer.Email}}","estimated_taxes":false,
"financial_status":"pending","fulfillment_status":null,"landing_site":"/?utm_source=newsletter\u0026sid={{.Code 16}}","landing_site_ref":null,
"location_id":null,"merchant_business_entity_id":"MTU0ODM4MDAwOQ","merchant_of_record_app_id":null,"name":"#{{.ID}}","note":{{.Buyer.Note}},
"note_attributes":[],"number":{{.ID}},"order_number":{{.ID}},
"order_status_url":"https://kavarna.example/548380009/orders/{{.Token}}/authenticate?key={{.Hex 16}}",
"original_total_additional_fees_set":null,"original_total_duties_set":null,"payment_gateway_names":["{{.Buyer.Payment}}"],"phone":null,"po_number":null,
"presentment_currency":"CZK","processed_at":"{{.At}}","reference":null,"referring_site":null,"source_identifier":null,"source_name":"web","source_url":null,
"subtotal_price":"{{.Goods}}","subtotal_price_set":{{set .Goods}},"tags":"","tax_exempt":false,"tax_lines":{{template "taxes" .Total}},
"taxes_included":true,"test":false,"token":"{{.Token}}",
"total_cash_rounding_payment_adjustment_set":{{set 0}},"total_cash_rounding_refund_adjustment_set":{{set 0}},
"total_discounts":"0.00","total_discounts_set":{{set 0}},"total_line_items_price":"{{.Goods}}","total_line_items_price_set":{{set .Goods}},
"total_outstanding":"{{.Total}}","total_price":"{{.Total}}","total_price_set":{{set .Total}},"total_shipping_price_set":{{set .Shipping}},
"total_tax":"{{.Total.Tax}}","total_tax_set":{{set .Total.Tax}},"total_tip_received":"0.00","total_weight":{{.Grams}},"updated_at":"{{.At}}","user_id":null,
"billing_address":{ {{- template "address" .Buyer}},"latitude":null,"longitude":null},
"customer":{"id":{{$customer}},"created_at":"{{.At}}","updated_at":"{{.At}}","first_name":"{{.Buyer.First}}","last_name":"{{.Buyer.Last}}",
"state":"disabled","note":null,"verified_email":true,"multipass_identifier":null,"tax_exempt":false,"email":"{{.Buyer.Email}}","phone":null,
"currency":"CZK","tax_exemptions":[],"admin_graphql_api_id":"gid://shopify/Customer/{{$customer}}",
"default_address":{"id":{{.ShopifyID}},"customer_id":{{$customer}},{{template "address" .Buyer}},"country_name":"Czech Republic","default":true}},
"discount_applications":[],"fulfillments":[],"line_items":[
{{range $i, $_ := .Lines}}{{if $i}},{{end}}{{$line := $.ShopifyID}}
{"id":1{{$line}},"admin_graphql_api_id":"gid://shopify/LineItem/1{{$line}}","attributed_staffs":[],"current_quantity":{{.Quantity}},
"fulfillable_quantity":{{.Quantity}},"fulfillment_service":"manual","fulfillment_status":null,"gift_card":false,"grams":{{.Grams}},
"name":"{{.Title}} - {{.Grams}} g","price":"{{.Price}}","price_set":{{set .Price}},"product_exists":true,"product_id":{{$.ShopifyID}},"properties":[],
"quantity":{{.Quantity}},"requires_shipping":true,"sales_line_item_group_id":null,"sku":"{{.SKU}}","taxable":true,"title":"{{.Title}}",
"total_discount":"0.00","total_discount_set":{{set 0}},"variant_id":4{{$.ShopifyID}},"variant_inventory_management":"shopify",
"variant_title":"{{.Grams}} g","vendor":"Kavárna","tax_lines":{{template "taxes" .Total}},"duties":[],"discount_allocations":[]}
{{end}}],"payment_terms":null,"refunds":[],
"shipping_address":{ {{- template "address" .Buyer}},"latitude":49.{{.IntN 10000000}},"longitude":15.{{.IntN 10000000}}},
"shipping_lines":[{"id":{{.ShopifyID}},"carrier_identifier":null,"code":"{{.Buyer.Carrier}}","current_discounted_price_set":{{set .Shipping}},
"discounted_price":"{{.Shipping}}","discounted_price_set":{{set .Shipping}},"is_removed":false,"phone":null,"price":"{{.Shipping}}",
"price_set":{{set .Shipping}},"requested_fulfillment_service_id":null,"source":"shopify","title":"{{.Buyer.Carrier}}",
"tax_lines":{{template "taxes" .Shipping}},"discount_allocations":[]}],"returns":[]}`, "\n", "")))
