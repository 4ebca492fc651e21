package shoptetsim

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"time"
)

// Product is a product with at least one variant.
type Product struct {
	GUID     string
	Name     string
	Brand    string
	Variants []Variant

	created, changed time.Time
}

// Variant is what is bought and stocked. Its price is in hundredths of a crown.
type Variant struct {
	SKU   string
	Name  string
	Price int64
	Stock int
	// MinimumStock is the level that raises stock:minStockSupplyReached. Zero: none.
	MinimumStock int
}

// AddProduct adds a product, with a new GUID unless one is given, and raises product:create.
func (s *Shop) AddProduct(product Product, options ...Option) Product {
	product.GUID = cmp.Or(product.GUID, newGUID())
	s.act(options, func() []occurrence {
		stored := product
		stored.Variants, stored.created = slices.Clone(product.Variants), s.now()
		s.products[product.GUID] = &stored
		return []occurrence{s.productEvent("product:create", &stored)}
	})
	return product
}

// EditProduct changes a product and raises product:update.
func (s *Shop) EditProduct(guid string, change func(*Product), options ...Option) {
	s.act(options, func() []occurrence { return s.editProducts([]string{guid}, change) })
}

// EditProducts changes products in one action, which raises product:massUpdate.
func (s *Shop) EditProducts(guids []string, change func(*Product), options ...Option) {
	s.act(options, func() []occurrence { return inBulk("product:massUpdate", s.editProducts(guids, change), options) })
}

func (s *Shop) editProducts(guids []string, change func(*Product)) (updated []occurrence) {
	for _, guid := range guids {
		product := mustHave(s.products, "product", guid)
		change(product)
		product.changed = s.now()
		updated = append(updated, s.productEvent("product:update", product))
	}
	return updated
}

// SetStock sets a variant's stock and raises the one stock event, if any, that the change crosses into.
func (s *Shop) SetStock(sku string, stock int, options ...Option) {
	s.act(options, func() []occurrence {
		_, variant := s.variant(sku)
		if variant == nil {
			panic("shoptetsim: the shop has no variant " + sku)
		}
		before := variant.Stock
		variant.Stock = stock
		switch {
		case before > 0 && stock <= 0:
			return []occurrence{{event: "stock:soldOut", instance: sku}}
		case before <= 0 && stock > 0:
			return []occurrence{{event: "stock:inStock", instance: sku}}
		case before > variant.MinimumStock && stock <= variant.MinimumStock:
			return []occurrence{{event: "stock:minStockSupplyReached", instance: sku}}
		default:
			return nil
		}
	})
}

func (s *Shop) variant(sku string) (*Product, *Variant) {
	for _, product := range s.products {
		if i := slices.IndexFunc(product.Variants, func(v Variant) bool { return v.SKU == sku }); i >= 0 {
			return product, &product.Variants[i]
		}
	}
	return nil, nil
}

func (s *Shop) productEvent(event string, product *Product) occurrence {
	return occurrence{event: event, instance: product.GUID, detail: func() object { return s.renderProduct(product, false) }}
}

func (s *Shop) getProduct(r *http.Request) reply {
	product := s.products[r.PathValue("guid")]
	if sku := r.PathValue("code"); sku != "" && s.understandsSlashes(r, sku) {
		product, _ = s.variant(sku)
	}
	if product == nil {
		return notFound("product")
	}
	return found(s.renderProduct(product, includes(r, "variantParameters")))
}

// WantRawSlashes decides how a code such as 40/ZEL must be written in a path:
// as it is, or, by default, escaped. Which the real Shoptet wants is not documented.
func (s *Shop) WantRawSlashes(raw bool) {
	defer s.write()()
	s.script.rawSlashes = raw
}

func (s *Shop) understandsSlashes(r *http.Request, sku string) bool {
	escaped := strings.Contains(strings.ToUpper(r.URL.EscapedPath()), "%2F")
	return !strings.Contains(sku, "/") || escaped != s.script.rawSlashes
}

func (s *Shop) renderProduct(product *Product, withVariantNames bool) object {
	variants := []object{}
	for _, variant := range product.Variants {
		rendered := object{
			"code": variant.SKU, "stock": quantity(variant.Stock), "price": amount(variant.Price), "currencyCode": "CZK",
			"unit": "ks", "width": "0.0", "height": "0.0", "depth": "0.0", "visible": true, "includingVat": true,
			"vatRate": amount(vatPercent * 100), "amountDecimalPlaces": 0, "negativeStockAllowed": "no-global",
		}.withNulls("ean weight commonPrice manufacturerCode pluCode isbn serialNo mpn minStockSupply actionPrice")
		if variant.MinimumStock > 0 {
			rendered["minStockSupply"] = quantity(variant.MinimumStock)
		}
		if withVariantNames {
			rendered["name"] = orNull(variant.Name)
		}
		variants = append(variants, rendered)
	}
	rendered := object{
		"guid": product.GUID, "type": "product", "name": orNull(product.Name), "visibility": "visible",
		"creationTime": s.stamp(product.created), "changeTime": s.stamp(product.changed),
		"url": s.storefrontURL() + "produkt/" + product.GUID + "/", "variants": variants,
		"defaultCategory": object{}.withNulls("guid name visible"),
	}.withNulls("brand supplier shortDescription description metaDescription internalNote hsCode")
	if product.Brand != "" {
		rendered["brand"] = object{"code": "brand", "name": product.Brand}
	}
	return rendered
}
