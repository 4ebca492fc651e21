package woocommerce

import (
	"context"
	"net/url"
	"time"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/domain"
)

// maxVariationPages makes 1,000 variations of one product.
const maxVariationPages = 10

// stocktaking is the one look at all products that keeps those which were low or sold out already from being news.
type stocktaking struct {
	// Since is the watermark that it is for.
	Since    time.Time `json:"since"`
	Bookmark string    `json:"bookmark,omitempty"`
}

// stockSince is from when a change of stock is news. It is zero while no rule follows the stock.
func (c catchUp) stockSince() time.Time {
	first, _ := c.state.Since.Span(domain.StockEvents())
	if first.IsZero() {
		return first
	}
	return domain.Later(first, c.state.ListsFrom)
}

func (c catchUp) stocktakingDue() bool {
	since, taken := c.stockSince(), c.Memory.Stock
	return !since.IsZero() && (!taken.Since.Equal(since) || taken.Bookmark != "")
}

// takeStock notes the levels on one page. Ample needs no note, and what has changed since the watermark is left to the list of changes.
func (c catchUp) takeStock(ctx context.Context) error {
	since, at := c.stockSince(), bookmark{}
	if c.Memory.Stock.Since.Equal(since) {
		at = parseBookmark(c.Memory.Stock.Bookmark)
	}
	read, err := c.resume(ctx, get(productsRoute, url.Values{"orderby": {"id"}, "order": {"asc"}}), at)
	if err != nil {
		return err
	}
	settings := c.shop().settings()
	taken, err := c.recoverProducts(ctx, read.rows, func(sent product) []domain.Webhook {
		if stock := sent.stock(settings); stock == nil || stock.Level() == domain.LevelAmple || sent.modified().After(since) {
			return nil
		}
		return []domain.Webhook{listedStock(sent, since)}
	})
	if err != nil {
		return err
	}
	return c.Remember(ctx, func(stored *memory) { stored.Stock = stocktaking{Since: since, Bookmark: read.after(taken)} })
}

func (c catchUp) productList() remote.List {
	take := func(ctx context.Context, rows []row) (int, error) { return c.recoverProducts(ctx, rows, c.productNews) }
	return remote.List{
		Name: "products", Events: append(domain.StockEvents(), domain.ProductCreated, domain.ProductUpdated),
		OldestFirst: true, Read: c.changed(get(productsRoute, nil), take),
	}
}

// productNews makes up the webhooks that a listed product or variation may have had.
func (c catchUp) productNews(sent product) (webhooks []domain.Webhook) {
	created, modified, stockSince := sent.Created.Time(gmtLayout), sent.modified(), c.stockSince()
	measured := !stockSince.IsZero() && !modified.Before(stockSince)
	if c.isNews(domain.ProductCreated, created) && !sent.isVariation() {
		webhooks = append(webhooks, madeUp(newProductListed, string(sent.ID+" "+sent.Created), sent))
	}
	switch stock := sent.stock(c.shop().settings()); {
	case modified.Equal(created):
		if measured && stock != nil && stock.Level() != domain.LevelAmple {
			webhooks = append(webhooks, listedStock(sent, stockSince))
		}
	case measured && stock != nil, c.isNews(domain.ProductUpdated, modified) && !sent.isVariation():
		update := madeUp(productListed, "", sent)
		update.RepeatKeys = []string{sent.stateKey()}
		webhooks = append(webhooks, update)
	}
	return webhooks
}

// recoverProducts recovers what news makes of each product and of its variations. It stops early when its time runs short.
func (c catchUp) recoverProducts(ctx context.Context, rows []row, news func(product) []domain.Webhook) (taken int, err error) {
	var recovered []domain.Webhook
	for _, row := range rows {
		if taken > 0 && !hasTime(ctx) {
			break
		}
		taken++
		sent, _ := inbound.Decode[product](row.raw) // what is no object has no id
		if row.id == "" || sent.unpublished() {
			continue
		}
		variations, err := c.variations(ctx, sent)
		if err != nil {
			return 0, err
		}
		for _, each := range append([]product{sent}, variations...) {
			recovered = append(recovered, news(each)...)
		}
	}
	return taken, c.backlog.Recover(ctx, recovered)
}

// variations are not in the list of products, but a change to one counts as a change to its product.
func (c catchUp) variations(ctx context.Context, parent product) (variations []product, err error) {
	if parent.Type != "variable" || c.stockSince().IsZero() {
		return nil, nil
	}
	rows, _, err := c.readAll(ctx, get(route(productsRoute, parent.ID.ID())+"/variations", nil), maxVariationPages)
	if unavailable(err) {
		return nil, nil
	}
	for _, row := range rows {
		sent, _ := inbound.Decode[struct { // a row with an id is an object
			product
			Attributes inbound.List[attributeValue] `json:"attributes"`
		}](row.raw)
		// This list names a variation by its attributes alone, or not at all.
		options := inbound.Texts(sent.Attributes.All(), func(a attributeValue) string { return string(a.Option) })
		sent.Name, sent.Parent = inbound.Text(inbound.Join(" - ", string(parent.Name), inbound.Join(", ", options...))), parent.ID
		sent.Type = variationType
		variations = append(variations, sent.product)
	}
	return variations, err
}

type attributeValue struct {
	Option inbound.Text `json:"option"`
}
