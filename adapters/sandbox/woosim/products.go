package woosim

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
)

// Product is a product or, with a Parent, a variation whose Name is its attribute's value.
type Product struct {
	Record
	Parent            int
	Name, SKU, Status string
	// Stock is nil if it is not counted. OutOfStock counts only then.
	Stock      *int
	OutOfStock bool
	// LowStock is nil for the shop's default.
	LowStock *int
}

// AddProduct returns the new product's id.
func (s *Server) AddProduct(product Product) int {
	defer s.lock()()
	s.stamp(&product.Record)
	product.Status, product.SKU = cmp.Or(product.Status, "publish"), cmp.Or(product.SKU, fmt.Sprint("SKU-", product.ID))
	s.products = append(s.products, &product)
	s.fire("product.created", product.ID)
	return product.ID
}

// EditProduct saves a product, and with a variation its parent.
func (s *Server) EditProduct(id int, edit func(*Product)) {
	defer s.lock()()
	product, found := find(s.products, id)
	if found {
		edit(product)
	}
	for ; found; product, found = find(s.products, product.Parent) {
		product.Modified = s.now()
		s.fire("product.updated", product.ID)
	}
}

// SetStock counts a product's stock.
func (s *Server) SetStock(id, quantity int) {
	s.EditProduct(id, func(product *Product) { product.Stock = &quantity })
}

// SetLowStock sets the shop's default threshold.
func (s *Server) SetLowStock(amount int) {
	defer s.lock()()
	s.lowStock = amount
}

func (p *Product) soldOut() bool {
	return p.Stock == nil && p.OutOfStock || p.Stock != nil && *p.Stock <= 0
}

func (s *Server) renderProduct(product *Product) object {
	body := s.withRecord(object{
		"parent_id": product.Parent, "type": "simple", "status": product.Status, "name": product.Name, "sku": product.SKU, "price": "249",
		"permalink": fmt.Sprintf("%s/?p=%d", s.URL(), product.ID), "brands": []object{{"id": 7, "name": "Pražírna"}},
		"manage_stock": product.Stock != nil, "stock_quantity": product.Stock, "low_stock_amount": product.LowStock, "stock_status": "instock",
		"related_ids": []int{len(s.requests)}, // WooCommerce draws them anew each time
	}, product.Record)
	soldOut := product.soldOut()
	if parent, found := find(s.products, product.Parent); found {
		body["type"], body["name"] = "variation", parent.Name+" - "+product.Name
		body["attributes"] = []object{{"id": 1, "name": "Velikost", "option": product.Name}}
		if product.Stock == nil && parent.Stock != nil {
			body["manage_stock"], body["stock_quantity"], soldOut = "parent", parent.Stock, parent.soldOut()
		}
	}
	if slices.ContainsFunc(s.products, func(other *Product) bool { return other.Parent == product.ID }) {
		body["type"] = "variable"
		if product.Stock == nil {
			soldOut = !slices.ContainsFunc(s.products, func(other *Product) bool { return other.Parent == product.ID && !other.soldOut() })
		}
	}
	if soldOut {
		body["stock_status"] = "outofstock"
	}
	return body
}

func (s *Server) listProducts(call request) answer {
	listed := func(product *Product) bool { return product.Parent == 0 && product.Status != "trash" }
	return list(s, call, s.products, listed, s.renderProduct, "date", "id", "modified")
}

func (s *Server) listVariations(call request) answer {
	return list(s, call, s.products, func(product *Product) bool { return product.Parent == call.id }, func(product *Product) object {
		body := s.renderProduct(product)
		for _, name := range []string{"name", "type", "parent_id", "brands", "related_ids"} {
			delete(body, name)
		}
		return body
	}, "date", "id")
}

func (s *Server) getProduct(call request) answer {
	if product, found := find(s.products, call.id); found {
		return answer{body: s.renderProduct(product)}
	}
	return refusal(http.StatusNotFound, "woocommerce_rest_product_invalid_id")
}
