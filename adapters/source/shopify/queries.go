package shopify

// All that Notify asks of Shopify. A query may cost 1,000 points: one for each object
// that it could return. The dearest here, a further page of an order's lines, costs about 500.

// operations lists them, so that a test can check each against Shopify's schema.
var operations []operation

func define(op operation) operation {
	operations = append(operations, op)
	return op
}

const (
	money    = `{ shopMoney { amount currencyCode } }`
	pageInfo = `pageInfo { hasNextPage endCursor }`

	orderState = `legacyResourceId name createdAt updatedAt cancelledAt cancelReason displayFinancialStatus displayFulfillmentStatus`
	plainOrder = orderState + ` test email tags discountCodes sourceName totalPriceSet ` + money + ` currentTotalPriceSet ` + money
	plainLine  = `title variantTitle sku quantity vendor customAttributes { key value } originalUnitPriceSet ` + money
	adjusted   = `discountAllocations { allocatedAmountSet ` + money + ` } taxLines { priceSet ` + money + ` }`
	wholeLine  = plainLine + ` id name currentQuantity ` + adjusted

	plainAddress = `name company address1 city zip phone countryCodeV2`
	refundHead   = `legacyResourceId createdAt totalRefundedSet ` + money
	wholeRefund  = refundHead + ` note transactions(first: 10) {
		nodes { kind status gateway test amountSet { shopMoney { amount currencyCode } presentmentMoney { amount currencyCode } } } }`
	shipmentState = `legacyResourceId createdAt updatedAt status displayStatus trackingInfo { number url }`
	contacts      = `firstName lastName defaultEmailAddress { emailAddress } defaultPhoneNumber { phoneNumber }`
	wholeProduct  = `legacyResourceId createdAt updatedAt title vendor handle publishedAt variants(first: 1) { nodes { sku price } }`
)

// The shop and the app.
var (
	shopQuery    = define(operation{field: "shop", text: `query Shop { shop { name ianaTimezone currencyCode } }`})
	localesQuery = define(operation{field: "shopLocales", scope: "read_locales", text: `query Locales { shopLocales { locale primary } }`})
	scopesQuery  = define(operation{field: "currentAppInstallation", text: `query Scopes { currentAppInstallation { accessScopes { handle } } }`})

	// The probes ask for protected data only to see whether it is denied.
	ordersProbe = define(operation{field: "orders", scope: readOrders, text: `query OrdersProbe {
		orders(first: 3, sortKey: UPDATED_AT, reverse: true) {
			nodes { email customer { firstName } shippingAddress { name address1 phone } billingAddress { name address1 phone } } } }`})
	customersProbe = define(operation{field: "customers", scope: readCustomers, text: `query CustomersProbe {
		customers(first: 1) { nodes { ` + contacts + ` } } }`})
)

// Subscriptions.
var (
	subscriptionsQuery = define(operation{field: "webhookSubscriptions", text: `query Subscriptions($after: String) {
		webhookSubscriptions(first: 50, after: $after) { nodes { id topic uri } ` + pageInfo + ` } }`})
	subscribeMutation = define(operation{field: "webhookSubscriptionCreate", text: `
		mutation Subscribe($topic: WebhookSubscriptionTopic!, $webhookSubscription: WebhookSubscriptionInput!) {
		webhookSubscriptionCreate(topic: $topic, webhookSubscription: $webhookSubscription) { webhookSubscription { id } userErrors { field message } } }`})
	moveMutation = define(operation{field: "webhookSubscriptionUpdate", text: `
		mutation Move($id: ID!, $webhookSubscription: WebhookSubscriptionInput!) {
		webhookSubscriptionUpdate(id: $id, webhookSubscription: $webhookSubscription) { webhookSubscription { id } userErrors { field message } } }`})
	unsubscribeMutation = define(operation{field: "webhookSubscriptionDelete", text: `mutation Unsubscribe($id: ID!) {
		webhookSubscriptionDelete(id: $id) { deletedWebhookSubscriptionId userErrors { field message } } }`})
)

// changedList is the query for a list of what has changed, oldest change first.
func changedList(field, fields string) string {
	return `query Changed($query: String!, $after: String) { ` + field +
		`(first: 25, after: $after, sortKey: UPDATED_AT, query: $query) { nodes { ` + fields + ` } ` + pageInfo + ` } }`
}

// Lists.
var (
	ordersQuery = define(operation{
		field: "orders", scope: readOrders,
		text:  changedList("orders", orderState+` refunds { `+refundHead+` } fulfillments { `+shipmentState+` }`),
		plain: changedList("orders", orderState+` refunds { `+refundHead+` }`),
	})
	customersQuery = define(operation{field: "customers", scope: readCustomers, text: changedList("customers", `legacyResourceId createdAt updatedAt`)})
	productsQuery  = define(operation{field: "products", scope: readProducts, text: changedList("products", wholeProduct)})
	variantsQuery  = define(operation{field: "productVariants", scope: readProducts, text: `query Scarce($query: String!, $after: String) {
		productVariants(first: 50, after: $after, query: $query) {
			nodes { displayName inventoryQuantity product { handle publishedAt } inventoryItem { legacyResourceId sku tracked } } ` + pageInfo + ` } }`})
)

// byID is the query for some fields of one thing.
func byID(field, fields string) string {
	return `query One($id: ID!) { ` + field + `(id: $id) { ` + fields + ` } }`
}

func moreLines(fields string) string {
	return `query Lines($id: ID!, $after: String) {
		order(id: $id) { legacyResourceId lineItems(first: 50, after: $after) { nodes { ` + fields + ` } ` + pageInfo + ` } } }`
}

// An order and its parts.
var (
	orderQuery = define(operation{
		field: "order", scope: readOrders,
		text: byID("order", plainOrder+` note phone taxesIncluded paymentGatewayNames customAttributes { key value }
			totalOutstandingSet `+money+` totalTaxSet `+money+` currentTotalTaxSet `+money+` totalShippingPriceSet `+money+`
			customer { legacyResourceId `+contacts+` }
			shippingAddress { address2 `+plainAddress+` } billingAddress { address2 `+plainAddress+` }
			shippingLines(first: 3) { nodes { title originalPriceSet `+money+` `+adjusted+` } }
			refunds { `+refundHead+` } fulfillments { status trackingInfo { number } }
			lineItems(first: 10) { nodes { `+wholeLine+` } `+pageInfo+` }`),
		plain: byID("order", plainOrder+` customer { firstName lastName }
			shippingAddress { `+plainAddress+` } billingAddress { `+plainAddress+` } refunds { `+refundHead+` }
			lineItems(first: 10) { nodes { `+plainLine+` } `+pageInfo+` }`),
	})
	orderSearch = define(operation{field: "orders", scope: readOrders, text: `query Search($query: String!, $after: String) {
		orders(first: 2, after: $after, sortKey: UPDATED_AT, query: $query) { nodes { ` + plainOrder + `
			customer { firstName lastName numberOfOrders } shippingAddress { ` + plainAddress + ` } billingAddress { ` + plainAddress + ` }
			refunds { ` + refundHead + ` } lineItems(first: 50) { nodes { ` + plainLine + ` } } } ` + pageInfo + ` } }`})
	linesQuery = define(operation{field: "order", scope: readOrders, text: moreLines(wholeLine), plain: moreLines(plainLine)})
	editsQuery = define(operation{field: "order", scope: readOrders, text: byID("order", `legacyResourceId refunds { `+refundHead+`
		transactions(first: 1) { nodes { kind } }
		refundLineItems(first: 50) { nodes { lineItem { id } quantity subtotalSet `+money+` totalTaxSet `+money+` } `+pageInfo+` } }`)})
	orderRefundsQuery = define(operation{
		field: "order", scope: readOrders,
		text:  byID("order", `legacyResourceId name test refunds { `+wholeRefund+` }`),
		plain: byID("order", `legacyResourceId name test refunds { `+refundHead+` }`),
	})
	orderStateQuery = define(operation{field: "order", scope: readOrders, text: byID("order", orderState)})
	countQuery      = define(operation{
		field: "order", scope: readOrders,
		text: byID("order", `legacyResourceId customer { numberOfOrders
			orders(first: 25, sortKey: CREATED_AT, reverse: true) { nodes { legacyResourceId createdAt } } }`),
		plain: byID("order", `legacyResourceId customer { numberOfOrders }`),
	})
)

// Other things.
var (
	refundQuery   = define(operation{field: "refund", scope: readOrders, text: byID("refund", wholeRefund+` order { legacyResourceId name test }`)})
	shipmentQuery = define(operation{field: "fulfillment", scope: readOrders, text: byID("fulfillment", shipmentState+`
		order { legacyResourceId name email shippingAddress { name company phone } }`)})
	customerQuery = define(operation{
		field: "customer", scope: readCustomers,
		text:  byID("customer", `legacyResourceId `+contacts+` defaultAddress { company phone }`),
		plain: byID("customer", `legacyResourceId firstName lastName`),
	})
	productQuery = define(operation{field: "product", scope: readProducts, text: byID("product", wholeProduct)})
	stockQuery   = define(operation{
		field: "inventoryItem", scope: readInventory,
		text:  byID("inventoryItem", `sku tracked variants(first: 1) { nodes { displayName inventoryQuantity product { handle publishedAt } } }`),
		plain: byID("inventoryItem", `sku variants(first: 1) { nodes { displayName } }`),
	})
	levelsQuery = define(operation{field: "inventoryItem", scope: readInventory, text: byID("inventoryItem",
		`inventoryLevels(first: 200) { nodes { quantities(names: ["available"]) { quantity } } }`)})
)
