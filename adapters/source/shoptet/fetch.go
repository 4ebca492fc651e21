package shoptet

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
)

// resource is where one kind of entity is read, and how.
type resource struct {
	endpoint endpoint
	include  string
	// wrapper is the member of data that holds the entity; empty if data is the entity.
	wrapper string
	// decode reports false for anything but the signal's entity.
	decode func(json.RawMessage, domain.Signal) (domain.Detail, bool)
}

var resources = map[domain.Kind]resource{
	domain.KindOrder:      {getOrder, "notes,shippingDetails,stockLocation,surchargeParameters", "order", decodeAs[wireOrder]},
	domain.KindInvoice:    {getInvoice, "", "invoice", decodeAs[wireDocument]},
	domain.KindCreditNote: {getCreditNote, "", "creditNote", decodeAs[wireDocument]},
	domain.KindPayment:    {getProofPayment, "", "proofPayments", decodeAs[wirePayment]},
	domain.KindCustomer:   {getCustomer, "", "customer", decodeAs[wireCustomer]},
	domain.KindProduct:    {getProduct, "", "", decodeAs[wireProduct]},
	domain.KindStock:      {getProductByCode, "variantParameters", "", decodeAs[wireStock]},
	domain.KindShipment:   {getShipment, "", "", decodeAs[wireShipment]},
}

type wireEntity interface {
	detail(domain.Signal) (domain.Detail, bool)
}

func decodeAs[W wireEntity](entity json.RawMessage, signal domain.Signal) (domain.Detail, bool) {
	wire, err := inbound.Decode[W](entity)
	if err != nil {
		return domain.Detail{}, false
	}
	return wire.detail(signal)
}

// Fetch reads the signal's entity.
func (a *Adapter) Fetch(ctx context.Context, connection sources.Connection, signal domain.Signal) (domain.Detail, error) {
	s, err := a.open(connection)
	if err != nil {
		return domain.Detail{}, err
	}
	if err := s.checkInstance(ctx, signal); err != nil {
		return domain.Detail{}, err
	}
	if signal.Entity.Kind == domain.KindReview {
		return s.findReview(ctx, signal)
	}
	resource, ok := resources[signal.Entity.Kind]
	if !ok {
		return domain.Detail{}, remote.Fail(domain.FaultSourceRefused, "shoptet.no_detail", signal.Entity.Kind)
	}
	detail, err := s.fetch(ctx, resource, signal)
	if detail.Invoice != nil {
		if err := s.addCredits(ctx, detail.Invoice); err != nil {
			return domain.Detail{}, err
		}
	}
	if signal.Entity.Kind == domain.KindOrder && remote.FaultOf(err) == domain.FaultEntityNotFound {
		if doubt := s.doubtDeletion(ctx, signal.Entity.ID); doubt != nil {
			return domain.Detail{}, doubt
		}
	}
	return detail, err
}

func (s *session) fetch(ctx context.Context, resource resource, signal domain.Signal) (domain.Detail, error) {
	request := call{endpoint: resource.endpoint, id: signal.Entity.ID}
	// Web servers resolve these even when they are escaped.
	if segments := strings.Split(request.id, "/"); slices.Contains(segments, "..") || slices.Contains(segments, ".") {
		return domain.Detail{}, remote.Fail(domain.FaultSourceRefused, "shoptet.odd_code")
	}
	if resource.include != "" {
		request.query = url.Values{"include": {resource.include}}
	}
	answer, err := s.send(ctx, request)
	// Whether an escaped slash is understood is not documented, and Shoptet's own SDK leaves it as it is.
	missed := answer.status == http.StatusNotFound || answer.status == http.StatusBadRequest
	if err == nil && missed && resource.endpoint == getProductByCode && strings.Contains(request.id, "/") {
		request.keepSlashes = true
		answer, err = s.send(ctx, request)
	}
	if err != nil {
		return domain.Detail{}, err
	}
	var detail domain.Detail
	err = s.read(request.endpoint, answer, func(data json.RawMessage) (ok bool) {
		detail, ok = resource.decode(unwrap(data, resource.wrapper), signal)
		return ok
	})
	if err != nil {
		return domain.Detail{}, err
	}
	return detail, nil
}

// doubtDeletion returns nil unless the list still names an order whose detail was not found, or cannot be read just now.
func (s *session) doubtDeletion(ctx context.Context, code string) error {
	page, err := s.listByCode(ctx, code)
	if remote.Declined(err) {
		return nil
	}
	for _, row := range page.rows {
		if listed := rowIn(row).Code; listed == "" || string(listed) == code {
			return remote.Fail(domain.FaultSourceDown, "shoptet.listed_not_found", getOrder)
		}
	}
	return err
}
