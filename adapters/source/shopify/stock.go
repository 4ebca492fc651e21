package shopify

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"time"

	"notify/adapters/source/inbound"
	"notify/app/sources"
	"notify/domain"
)

// readStockChange has the stock fetched: the webhook has neither the product's name nor its other locations.
func readStockChange(source domain.Source, webhook domain.Webhook) []domain.Signal {
	sent, err := inbound.Decode[struct {
		Item      inbound.Text `json:"inventory_item_id"`
		Available inbound.Text `json:"available"`
		UpdatedAt inbound.Text `json:"updated_at"`
	}](webhook.Body)
	if err != nil || sent.Item.ID() == "" {
		return nil
	}
	signal := domain.Signal{Entity: domain.Entity{Kind: domain.KindStock, ID: sent.Item.ID()}, At: sent.UpdatedAt.Time(time.RFC3339)}
	switch available := sent.Available.Quantity(); {
	case !hasAPI(source):
		signal.Remark = domain.Because("shopify.stock_needs_api")
	case available == "":
		signal.Remark = domain.Because("shopify.stock_untracked")
	default:
		signal.Measured, signal.Fetch, signal.Revision = true, true, string(available)
	}
	return []domain.Signal{signal}
}

type inventoryNode struct {
	LegacyResourceID, SKU inbound.Text
	Tracked               inbound.Optional[bool]
	Variants              page[variantNode]
	InventoryLevels       page[levelNode]
}

func (n inventoryNode) untracked() bool { return n.Tracked.Value != nil && !*n.Tracked.Value }

type levelNode struct {
	Quantities []struct{ Quantity inbound.Text }
}

type variantNode struct {
	DisplayName       string
	InventoryQuantity inbound.Text
	Product           productNode
	InventoryItem     inventoryNode
}

// stockOf has the variant's total over all locations.
func (s *session) stockOf(item inventoryNode, variant variantNode) *domain.Stock {
	minimum, _ := lowStock(s.source)
	return &domain.Stock{
		SKU: string(item.SKU), Name: strings.TrimSuffix(variant.DisplayName, " - Default Title"),
		Quantity: variant.InventoryQuantity.Quantity(), Minimum: domain.Quantity(strconv.Itoa(minimum)),
		URL: productURL(s.domain, variant.Product.Handle, variant.Product.PublishedAt),
	}
}

// fetchStock falls back on the sum of the locations if the variant cannot be read, and then on the one location
// that the webhook told of, whose quantity is the signal's revision.
func (s *session) fetchStock(ctx context.Context, signal domain.Signal) (*domain.Detail, error) {
	variables := object{"id": globalID("InventoryItem", signal.Entity.ID)}
	got, err := ask[inventoryNode](ctx, s, stockQuery, variables)
	switch {
	case err != nil:
		return nil, err
	case got.null:
		return nil, errNotFound
	}
	stock := s.stockOf(got.value, first(got.value.Variants.Nodes))
	switch {
	case got.value.untracked():
		stock.Quantity = ""
	case stock.Quantity == "":
		levels, err := ask[inventoryNode](ctx, s, levelsQuery, variables)
		if err := unlessDeclined(err); err != nil {
			return nil, err
		}
		stock.Quantity = cmp.Or(sumOf(levels.value.InventoryLevels.Nodes), domain.Quantity(signal.Revision))
	}
	return &domain.Detail{Stock: stock}, s.noteDenial(ctx, got.denied)
}

// sumOf is empty if there is no level.
func sumOf(levels []levelNode) (sum domain.Quantity) {
	var total int64
	for _, level := range levels {
		if available := first(level.Quantities).Quantity; available != "" {
			total += count(available)
			sum = domain.Quantity(strconv.FormatInt(total, 10))
		}
	}
	return sum
}

// stockSweep is how far the goods that are low or sold out have been read.
type stockSweep struct {
	// Baseline is the watermark for which their levels were noted, so that they are no news.
	Baseline time.Time `json:"baseline,omitzero"`
	// Lost says that the subscription was gone, so that some may have become so unseen.
	Lost bool   `json:"lost,omitempty"`
	Page string `json:"page,omitempty"`
}

// sweepStock reads one page of those goods, if that is due.
func (s *session) sweepStock(ctx context.Context, backlog sources.Backlog) (more bool, err error) {
	sweep := s.Memory.Stock
	followed, _ := s.source.State.Since.Span(domain.StockEvents())
	baseline := !followed.Equal(sweep.Baseline)
	if followed.IsZero() || !baseline && !sweep.Lost {
		return false, nil
	}
	minimum, _ := lowStock(s.source)
	listed, err := askPage[variantNode](ctx, s, variantsQuery, object{"query": "inventory_quantity:<=" + strconv.Itoa(minimum)}, sweep.Page)
	if err != nil && !notUnderstood(err) {
		return false, err
	}
	var webhooks []domain.Webhook
	for _, variant := range listed.Nodes {
		item := variant.InventoryItem
		if stock := s.stockOf(item, variant); stock.Level() != domain.LevelAmple && !item.untracked() && item.LegacyResourceID.ID() != "" {
			webhooks = append(webhooks, listing{
				Entity: domain.Entity{Kind: domain.KindStock, ID: item.LegacyResourceID.ID()}, At: s.Now(), Baseline: baseline, Detail: &domain.Detail{Stock: stock},
			}.webhook())
		}
	}
	if err := backlog.Recover(ctx, webhooks); err != nil {
		return false, err
	}
	if sweep.Page = listed.next(); sweep.Page == "" {
		sweep = stockSweep{Baseline: followed}
	}
	return sweep.Page != "", s.Remember(ctx, func(stored *memory) { stored.Stock = sweep })
}
