package shoptetsim

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"
)

const daysToPay = 14

// getDocument serves an entity that is rendered once and never changes.
func getDocument(entity string) func(*Shop, *http.Request) reply {
	return func(s *Shop, r *http.Request) reply {
		if data, ok := s.documents[r.URL.Path]; ok {
			return found(data)
		}
		return notFound(entity)
	}
}

// file stores a document under its API path and raises its event.
func (s *Shop) file(event, collection, id string, data object) []occurrence {
	s.documents[collection+id] = data
	return []occurrence{{event: event, instance: id, detail: func() object { return data }}}
}

// IssueInvoice invoices an order, raises invoice:create and returns the invoice's code.
func (s *Shop) IssueInvoice(orderCode string, options ...Option) string {
	return s.IssueInvoiceAs("", orderCode, options...)
}

// DeleteInvoice removes an invoice and raises invoice:delete.
func (s *Shop) DeleteInvoice(code string, options ...Option) {
	s.act(options, func() []occurrence {
		delete(s.documents, "/api/invoices/"+code)
		return []occurrence{{event: "invoice:delete", instance: code}}
	})
}

// IssueInvoiceAs is IssueInvoice with a chosen code, such as that of a deleted invoice. Empty: the next.
func (s *Shop) IssueInvoiceAs(code, orderCode string, options ...Option) string {
	s.act(options, func() []occurrence {
		code = cmp.Or(code, s.nextCode(s.nextID()))
		order := s.order(orderCode)
		invoice := s.renderBill(code, order, order.Total())
		invoice["proformaInvoiceCodes"], invoice["paid"] = []string{}, order.Paid
		invoice["dueDate"] = s.now().AddDate(0, 0, daysToPay).Format(time.DateOnly)
		return s.file("invoice:create", "/api/invoices/", code, object{"invoice": invoice})
	})
	return code
}

// EditInvoice sets a member of an invoice, such as "paid" or "dueDate", and raises invoice:update.
func (s *Shop) EditInvoice(code, member string, value any, options ...Option) {
	s.act(options, func() []occurrence {
		// An answer that is being written may still hold the old one.
		invoice := maps.Clone(s.documents["/api/invoices/"+code]["invoice"].(object))
		invoice[member] = value
		return s.file("invoice:update", "/api/invoices/", code, object{"invoice": invoice})
	})
}

// IssueCreditNote credits a whole order, raises creditNote:create and returns the credit note's code.
func (s *Shop) IssueCreditNote(orderCode, invoiceCode, reason string, options ...Option) (code string) {
	s.act(options, func() []occurrence {
		code = s.nextCode(s.nextID())
		order := s.order(orderCode)
		note := s.renderBill(code, order, -order.Total()).withNulls("proofPaymentCode stockAmountChangeType")
		note["invoiceCode"], note["reasonRemark"] = orNull(invoiceCode), orNull(reason)
		return s.file("creditNote:create", "/api/credit-notes/", code, object{"creditNote": note})
	})
	return code
}

func (s *Shop) listCreditNotes(r *http.Request) reply {
	var notes []object
	invoice := r.URL.Query().Get("invoiceCode")
	for _, path := range slices.Sorted(maps.Keys(s.documents)) {
		if note, is := s.documents[path]["creditNote"].(object); is && (invoice == "" || note["invoiceCode"] == invoice) {
			notes = append(notes, note)
		}
	}
	return paged(r, listing{"creditNotes", 20, 20}, notes, func(note object) object {
		row := object{}.withNulls("billCompany billFullName")
		for _, member := range strings.Fields("code varSymbol isValid invoiceCode proofPaymentCode orderCode creationTime price changeTime") {
			row[member] = note[member]
		}
		return row
	})
}

func (s *Shop) renderBill(code string, order *Order, total int64) object {
	buyer := order.Customer
	return object{
		"code": code, "isValid": true, "orderCode": order.Code, "creationTime": s.stamp(s.now()), "varSymbol": s.lastID,
		"billingAddress": renderAddress(buyer), "addressesEqual": true, "price": renderTotal(total, order.Currency),
		"customer": object{"guid": orNull(buyer.GUID), "phone": orNull(buyer.Phone), "email": orNull(buyer.Email), "remark": nil},
		"eshop":    object{"vatPayer": true}.withNulls("bankAccount iban bic"),
		"items":    []object{}, "vatPayer": true,
	}.withNulls("changeTime dueDate taxDate constSymbol specSymbol weight completePackageWeight billingMethod deliveryAddress documentRemark")
}

// RecordPayment issues a proof of payment for an order, raises proofPayment:create and returns its code.
func (s *Shop) RecordPayment(orderCode string, options ...Option) (code string) {
	s.act(options, func() []occurrence {
		code = s.nextCode(s.nextID())
		order := s.order(orderCode)
		buyer := order.Customer
		proof := object{
			"code": code, "orderCode": order.Code, "createdAt": s.stamp(s.now()), "isValid": true, "closed": false,
			"currencyCode": order.Currency, "payment": amount(order.Total()), "invoicingExchangeRate": "1.00000000",
			"billFullName": orNull(buyer.Name), "billCompany": orNull(buyer.Company),
			"billStreet": orNull(buyer.Street), "billCity": orNull(buyer.City),
			"email": orNull(buyer.Email), "phone": orNull(buyer.Phone), "customerGuid": orNull(buyer.GUID),
			"source": object{"id": 1, "name": "E-shop"}, "varSymbol": s.lastID, "billingMethod": object{"id": 2, "name": "Převodem"},
		}.withNulls(`proformaInvoiceCode updatedAt issueDate taxDate billHouseNumber billDistrict billAdditional billZip
			billCountryCode billRegionName billRegionShortcut vatId taxId companyId cashdeskId customerProfileId identificationNumber
			remark constSymbol specSymbol billBankAccount billIban billBic bankAccount iban bic documentRemark invoiceCode vatBreakdown`)
		return s.file("proofPayment:create", "/api/proof-payments/", code, object{"proofPayments": proof})
	})
	return code
}

// AddCustomer registers a customer, with a new GUID unless one is given, and raises customer:create.
func (s *Shop) AddCustomer(customer Customer, options ...Option) Customer {
	customer.GUID = cmp.Or(customer.GUID, newGUID())
	s.act(options, func() []occurrence {
		rendered := object{
			"guid": customer.GUID, "billingAddress": renderAddress(customer), "deliveryAddress": []object{},
			"creationTime": s.stamp(s.now()), "priceRatio": "1.0000", "disabledOrders": false, "remarks": []object{},
			"adminUrl": s.storefrontURL() + "admin/zakaznici-detail/?guid=" + customer.GUID,
			"accounts": []object{{
				"guid": newGUID(), "fullName": orNull(customer.Name), "email": customer.Email, "phone": orNull(customer.Phone),
				"mainAccount": true, "authorized": true, "emailVerified": true,
			}},
		}.withNulls("changeTime customerGroup priceList remark birthDate")
		return s.file("customer:create", "/api/customers/", customer.GUID, object{"customer": rendered})
	})
	return customer
}

// DeleteCustomer removes a customer and raises customer:delete.
func (s *Shop) DeleteCustomer(guid string, options ...Option) {
	s.act(options, func() []occurrence {
		delete(s.documents, "/api/customers/"+guid)
		return []occurrence{{event: "customer:delete", instance: guid}}
	})
}
