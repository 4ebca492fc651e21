package shoptet

import (
	"context"
	"net/url"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/domain"
)

const creditNotesPage = 20

// addCredits sums the credit notes of an invoice that would otherwise be overdue: Shoptet leaves a credited one unpaid.
// If they cannot be read the sum stays absent, since a needless reminder is better than none.
func (s *session) addCredits(ctx context.Context, invoice *domain.Document) error {
	if invoice.Paid != nil && *invoice.Paid || invoice.DueAt.IsZero() || invoice.DueAt.After(s.now()) {
		return nil
	}
	page, err := s.readPage(ctx, call{endpoint: listCreditNotes, query: url.Values{"invoiceCode": {invoice.ID}}}, "creditNotes", 1, creditNotesPage)
	if remote.FaultOf(err) == domain.FaultSourceBusy {
		return err
	}
	var sum domain.Totals
	for _, row := range page.rows {
		note, _ := inbound.Decode[struct { // a row that cannot be read credits nothing
			InvoiceCode inbound.Text `json:"invoiceCode"`
			Valid       bool         `json:"isValid"`
			Price       price        `json:"price"`
		}](row)
		if amount, _, priced := note.Price.amounts(); priced && note.Valid && string(note.InvoiceCode) == invoice.ID {
			sum = sum.Add(amount)
		}
	}
	if len(sum) == 1 {
		invoice.Credited = new(sum[0].Abs())
	}
	return nil
}
