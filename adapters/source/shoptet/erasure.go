package shoptet

import (
	"context"
	"slices"
	"time"

	"notify/adapters/source/remote"
)

// erasureRetry is how long Shoptet's refusal of customer:delete is believed.
const erasureRetry = 24 * time.Hour

// buyerSubjects are those whose entities name a buyer.
var buyerSubjects = []string{
	"order", "invoice", "proformaInvoice", "creditNote", "deliveryNote", "proofPayment", "shipment", "customer", "productReview", "projectReview",
}

func namesBuyer(topic string) bool { return slices.Contains(buyerSubjects, subjectOf(topic)) }

func (s *session) mayAskForErasures() bool {
	return !remote.Recent(s.memory.ErasureRefused, s.now(), erasureRetry)
}

// askForErasures registers customer:delete where no rule needs it, but buyers' data is stored. That takes a right
// which such a shop need not have given, so it goes in a call of its own, and a refusal is nothing to report.
func (s *session) askForErasures(ctx context.Context, url string) error {
	if !s.mayAskForErasures() {
		return nil
	}
	answer, left, err := s.registerBatch(ctx, []string{customerDeleted}, url)
	if err != nil || len(left) == 0 || answer.says("already exists") {
		return err
	}
	return s.remember(ctx, func(m *memory) { m.ErasureRefused = s.now() })
}
