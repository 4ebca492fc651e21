package shoptet

import (
	"cmp"
	"encoding/json"
	"strings"

	"notify/domain"
	"notify/domain/lazyregexp"
)

// Shoptet numbers the reviews of products and those of the shop apart.
const (
	productReviewPrefix = "product-"
	shopReviewPrefix    = "shop-"
)

// guidPrefix matches the product's part of "productGuid|variantCode".
var guidPrefix = lazyregexp.New(`^` + guidPattern + `\|`)

// Translate gives one signal for each id in eventInstance.
func (*Adapter) Translate(_ domain.Source, webhook domain.Webhook) ([]domain.Signal, error) {
	n, err := readNotice(webhook.Body)
	if err != nil {
		return nil, err
	}
	common := domain.Signal{At: n.Created.time(), Instance: instanceOf(n.EshopID), InstallStatus: installStatuses[n.Event], Listed: n.Event == listedTopic}
	if !common.Listed {
		common.Native = domain.NativeEvent(Type, n.Event)
	}
	if len(n.Instances.ids) == 0 {
		common.Entity = domain.Entity{Kind: "eshop", ID: string(n.EshopID)}
		common.Remark = domain.Because("shoptet.no_entity")
		return []domain.Signal{common}, nil
	}

	meaning := meanings[n.Event]
	common.Derive, common.OnChange, common.Bulk = meaning.derive, meaning.onChange, strings.Contains(n.Event, ":mass")
	common.Fetch = meaning.derive || (meaning.event != "" && meaning.event != domain.OrderDeleted)
	if meaning.recurs {
		common.Revision = n.moment()
	}
	signals := make([]domain.Signal, len(n.Instances.ids))
	for i, id := range n.Instances.ids {
		signal := common
		signal.Entity = entityOf(n.Event, id)
		if meaning.event != "" {
			signal.Events = []domain.EventName{meaning.event}
		}
		if signal.Entity.Kind == domain.KindCustomer {
			signal.Buyer.ID = id
		}
		if n.Event == customerDeleted {
			signal.Erase = domain.EraseBuyer
		}
		signals[i] = signal
	}
	if len(signals) == 1 && len(n.Payload) > 0 {
		usePayload(&signals[0], n.Payload, subjectOf(n.Event))
	}
	return signals, nil
}

func entityOf(topic, id string) domain.Entity {
	subject := subjectOf(topic)
	switch {
	case topic == listedTopic:
		return domain.Entity{Kind: domain.KindOrder, ID: id}
	case topic == "stock:movement":
		return domain.Entity{Kind: "warehouse", ID: id}
	case topic == "customer:import":
		return domain.Entity{Kind: "import", ID: id}
	case subject == "creditNote":
		return domain.Entity{Kind: domain.KindCreditNote, ID: id}
	case subject == "proofPayment":
		return domain.Entity{Kind: domain.KindPayment, ID: id}
	case subject == "productReview":
		return domain.Entity{Kind: domain.KindReview, ID: productReviewPrefix + id}
	case subject == "projectReview":
		return domain.Entity{Kind: domain.KindReview, ID: shopReviewPrefix + id}
	case subject == "stock" || strings.HasPrefix(subject, "productVariant"):
		return domain.Entity{Kind: domain.Kind(subject), ID: cmp.Or(guidPrefix.ReplaceAllString(id, ""), id)}
	default:
		// Shoptet and the catalogue use the same names for orders, invoices, customers, products and shipments.
		return domain.Entity{Kind: domain.Kind(subject), ID: id}
	}
}

// usePayload saves the fetch if the payload is the signal's own entity. Usable or not, it says whose data the body holds.
func usePayload(signal *domain.Signal, payload json.RawMessage, subject string) {
	resource, fetchable := resources[signal.Entity.Kind]
	entity := unwrap(unwrap(payload, "data"), cmp.Or(resource.wrapper, subject))
	named := buyerIn(entity)
	signal.Buyer = domain.Buyer{Email: named.Email, ID: cmp.Or(signal.Buyer.ID, named.ID)}
	if !fetchable || !signal.Fetch {
		return
	}
	if detail, ok := resource.decode(entity, *signal); ok {
		signal.Detail, signal.Fetch = &detail, false
		if ref := detail.OrderRef(); ref != nil {
			signal.Order = ref.OrderID
		}
	}
}
