package rulebook

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"
	"time"

	"notify/adapters/richtext"
	"notify/domain"
	"notify/templates/words"
)

// sheetTime is read as a time by spreadsheets of every language.
const sheetTime = "2006-01-02 15:04"

// column is one of a table's, with how a row's cell is made.
type column[Row any] struct {
	word string
	kind domain.ColumnKind
	cell func(Row) string
}

// cells writes values as a spreadsheet in the shop's language reads them.
type cells struct {
	*words.Language
	zone *time.Location
}

func (r *compiledRule) cells() cells { return cells{words.In(r.locale.Language), r.locale.Zone} }

func (c cells) amount(money *domain.Money) string {
	if money == nil {
		return ""
	}
	return c.Decimal(money.Number())
}

func (c cells) quantity(quantity domain.Quantity) string {
	if !domain.IsDecimal(string(quantity)) {
		return ""
	}
	return c.Decimal(string(quantity))
}

func (c cells) time(at time.Time) string {
	if at.IsZero() {
		return ""
	}
	return at.In(c.zone).Format(sheetTime)
}

// code words a shop system's own name for a status or a way of paying.
func (c cells) code(name string) string { return c.Or("code."+name, name) }

func (c cells) yesOrNo(known *bool) string {
	switch {
	case known == nil:
		return ""
	case *known:
		return c.Text("table.yes")
	}
	return c.Text("table.no")
}

func (c cells) goods(items []domain.Item) string {
	lines := make([]string, len(items))
	for i, item := range items {
		lines[i] = cmp.Or(item.Name, item.SKU)
		if item.Name != "" && item.SKU != "" {
			lines[i] += " (" + item.SKU + ")"
		}
		if quantity := c.quantity(item.Quantity); quantity != "" {
			lines[i] = quantity + "× " + lines[i]
		}
		lines[i] = strings.Join(slices.DeleteFunc([]string{lines[i], item.Surcharges, item.Note}, isBlank), " · ")
	}
	return strings.Join(lines, " | ")
}

func (r *compiledRule) newTable(title string, at time.Time) domain.Table {
	return domain.Table{
		Title: title, At: at, FileName: cmp.Or(r.rule.ID, "list") + "-" + at.In(r.locale.Zone).Format(time.DateOnly) + ".csv",
		Separator: rune(r.say("layout.separator")[0]),
	}
}

func fill[Row any](table *domain.Table, say cells, columns []column[Row], rows iter.Seq[Row]) {
	for _, column := range columns {
		table.Columns = append(table.Columns, domain.Column{Name: say.Text(column.word), Kind: column.kind})
	}
	for row := range rows {
		line := make([]string, len(columns))
		for i, column := range columns {
			line[i] = column.cell(row)
		}
		table.Rows = append(table.Rows, line)
	}
}

func (r *compiledRule) ListTable(event domain.Event, orders iter.Seq[domain.Order]) domain.Table {
	message, _ := r.Render(event, domain.Matched)
	table, say, shows := r.newTable(message.Title, event.At), r.cells(), r.shows()
	table.Notes = r.listCaveats(*event.Detail.List, shows)
	if !shows.byProduct() {
		fill(&table, say, r.orderColumns(say), orders)
		return table
	}
	var sums domain.ProductSums
	for order := range orders {
		sums.Add(order)
	}
	fill(&table, say, productColumns(say), slices.Values(sums.Products()))
	return table
}

// orderColumns give somebody who deals with a part of each order where it goes, and the shop's own people how it is paid for.
func (r *compiledRule) orderColumns(say cells) []column[domain.Order] {
	type order = domain.Order
	columns := []column[order]{
		{"table.order", domain.TextColumn, func(o order) string { return cmp.Or(o.Number, o.ID) }},
		{"table.placed", domain.TimeColumn, func(o order) string { return say.time(o.CreatedAt) }},
		{"table.customer", domain.TextColumn, func(o order) string { return o.Customer.Name }},
		{"table.company", domain.TextColumn, func(o order) string { return o.Customer.Company }},
		{"table.status", domain.TextColumn, func(o order) string { return say.code(o.Status) }},
		{"table.paid", domain.TextColumn, func(o order) string { return say.yesOrNo(o.Paid) }},
		{"table.total", domain.NumberColumn, func(o order) string { return say.amount(o.Total) }},
		{"table.outstanding", domain.NumberColumn, func(o order) string { return say.amount(o.Outstanding) }},
		{"table.currency", domain.TextColumn, func(o order) string { return o.Currency }},
		{"table.goods", domain.TextColumn, func(o order) string { return say.goods(o.Items) }},
		{"table.shipping", domain.TextColumn, func(o order) string { return o.ShippingMethod }},
	}
	if r.items != nil {
		return append(columns,
			column[order]{"table.address", domain.TextColumn, func(o order) string { return addressLine(o.ShippingAddress) }},
			column[order]{"table.pickup_point", domain.TextColumn, func(o order) string { return o.PickupPoint }},
		)
	}
	return append(columns,
		column[order]{"table.payment", domain.TextColumn, func(o order) string { return say.code(o.PaymentMethod) }},
		column[order]{"table.email", domain.TextColumn, func(o order) string { return o.Customer.Email }},
		column[order]{"table.link", domain.LinkColumn, func(o order) string { return webLink(o.AdminURL) }},
	)
}

func addressLine(address *domain.Address) string {
	if address == nil {
		return ""
	}
	parts := []string{address.Name, address.Company, address.Street, strings.TrimSpace(address.Zip + " " + address.City), address.Country}
	return strings.Join(slices.DeleteFunc(parts, isBlank), ", ")
}

func productColumns(say cells) []column[domain.ListedProduct] {
	type product = domain.ListedProduct
	return []column[product]{
		{"table.product", domain.TextColumn, func(p product) string { return p.Name }},
		{"table.code", domain.TextColumn, func(p product) string { return p.SKU }},
		{"table.location", domain.TextColumn, func(p product) string { return p.Location }},
		{"table.quantity", domain.NumberColumn, func(p product) string { return say.quantity(p.Quantity) }},
		{"table.unpaid", domain.NumberColumn, func(p product) string { return say.quantity(p.Unpaid) }},
		{"table.orders", domain.NumberColumn, func(p product) string { return strconv.Itoa(p.Orders) }},
		{"table.supplier", domain.TextColumn, func(p product) string { return p.Supplier }},
	}
}

// DigestTable gives each field of the members' messages a column.
func (r *compiledRule) DigestTable(digest domain.Digest, members iter.Seq[domain.DigestRow]) domain.Table {
	type row = domain.DigestRow
	table, say, rows := r.newTable(r.RenderDigest(digest).Title, digest.To), r.cells(), slices.Collect(members)
	columns := []column[row]{
		{"table.subject", domain.TextColumn, func(m row) string { return m.Subject }},
		{"table.time", domain.TimeColumn, func(m row) string { return say.time(m.At) }},
		{"table.message", domain.TextColumn, func(m row) string { return m.Title }},
		{"table.amount", domain.NumberColumn, func(m row) string { return say.amount(m.Amount) }},
		{"table.currency", domain.TextColumn, func(m row) string { return currencyOf(m.Amount) }},
	}
	if slices.ContainsFunc(rows, func(m row) bool { return m.Body != "" }) {
		columns = append(columns, column[row]{"table.text", domain.TextColumn, func(m row) string { return richtext.Parse(m.Body).String() }})
	}
	if r.items == nil {
		columns = append(columns, column[row]{"table.link", domain.LinkColumn, func(m row) string { return webLink(m.URL) }})
	}
	fill(&table, say, columns, slices.Values(rows))
	addFields(&table, rows)
	return table
}

func addFields(table *domain.Table, rows []domain.DigestRow) {
	places := map[string]int{}
	for i, row := range rows {
		for _, field := range row.Fields {
			if _, known := places[field.Name]; !known && len(places) < maxFields {
				places[field.Name] = len(table.Columns)
				table.Columns = append(table.Columns, domain.Column{Name: field.Name})
			}
			if place, known := places[field.Name]; known {
				table.Rows[i] = padded(table.Rows[i], place+1)
				table.Rows[i][place] = field.Value
			}
		}
	}
	for i := range table.Rows {
		table.Rows[i] = padded(table.Rows[i], len(table.Columns))
	}
}

func padded(row []string, length int) []string {
	return append(row, make([]string, max(length-len(row), 0))...)
}

func currencyOf(amount *domain.Money) string {
	if amount == nil {
		return ""
	}
	return amount.CurrencyCode()
}
