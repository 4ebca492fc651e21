package shopifysim

import (
	"fmt"
	"slices"
	"strings"
)

// product has one variant, whose inventory item has the product's id.
type product struct {
	record
	title, sku string
	// levels are what each location has available. A product without any is not tracked.
	levels []int
}

func (p *product) quantity() (total int) {
	for _, level := range p.levels {
		total += level
	}
	return total
}

// AddProduct adds a product with so many available at each location.
func (s *Server) AddProduct(sku, title string, levels ...int) {
	defer s.lock()()
	p := &product{record: s.newRecord(), title: title, sku: sku, levels: levels}
	s.products = append(s.products, p)
	s.publish("products/create", p.webhook)
}

func (s *Server) changeProduct(sku string, edit func(*product)) {
	defer s.lock()()
	p := s.products[slices.IndexFunc(s.products, func(p *product) bool { return p.sku == sku })]
	p.updated = s.now()
	edit(p)
	s.publish("products/update", p.webhook)
}

// Rename gives a product another title.
func (s *Server) Rename(sku, title string) {
	s.changeProduct(sku, func(p *product) { p.title = title })
}

// SetStock sets what is available at one location, counted from 0.
func (s *Server) SetStock(sku string, location, available int) {
	s.changeProduct(sku, func(p *product) {
		p.levels[location] = available
		s.publish("inventory_levels/update", func(bool) object {
			return object{
				"inventory_item_id": p.id, "location_id": location + 1, "available": available, "updated_at": local(p.updated),
				"admin_graphql_api_id": fmt.Sprintf("gid://shopify/InventoryLevel/%d?inventory_item_id=%d", location+1, p.id),
			}
		})
	})
}

func (p *product) webhook(bool) object {
	return p.body("Product", object{
		"title": p.title, "vendor": "Acme", "handle": strings.ToLower(p.sku), "published_at": local(p.created),
		"variants": []object{{"sku": p.sku, "price": "249.90", "inventory_item_id": p.id, "inventory_quantity": p.quantity()}},
	})
}

func (r *request) productNode(p *product) object {
	return p.node("Product", object{
		"title": p.title, "vendor": "Acme", "handle": strings.ToLower(p.sku), "publishedAt": utc(p.created),
		"variants": connection([]*product{p}, r.variantNode),
	})
}

func (r *request) variantNode(p *product) object {
	return object{
		"displayName": p.title + " - Default Title", "sku": p.sku, "price": "249.9", "inventoryQuantity": p.quantity(),
		"product": r.productNode(p), "inventoryItem": r.inventoryNode(p),
	}
}

func (r *request) inventoryNode(p *product) object {
	return p.node("InventoryItem", object{
		"sku": p.sku, "tracked": len(p.levels) > 0, "variants": r.needing("read_products", connection([]*product{p}, r.variantNode)),
		"inventoryLevels": connection(p.levels, func(level int) object { return object{"quantities": []object{{"quantity": level}}} }),
	})
}

func (r *request) searchVariants(args object) any {
	var limit int
	if _, err := fmt.Sscanf(fmt.Sprint(args["query"]), "inventory_quantity:<=%d", &limit); err != nil {
		r.mistake("the filter %q is not simulated", args["query"])
	}
	found := slices.DeleteFunc(slices.Clone(r.products), func(p *product) bool { return p.quantity() > limit })
	return page(found, args, func(i int) string { return fmt.Sprint(found[i].id) }, r.variantNode)
}
