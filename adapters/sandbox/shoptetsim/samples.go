package shoptetsim

import "math/rand/v2"

var (
	sampleCustomers = []Customer{
		{Name: "Jana Nováková", Email: "jana.novakova@example.com", Phone: "+420601000001", Street: "Mostecká 12", City: "Praha"},
		{Name: "Petr Svoboda", Email: "petr.svoboda@example.com", Phone: "+420601000002", Street: "Veveří 48", City: "Brno"},
		{Name: "Lucie Dvořáková", Email: "lucie.dvorakova@example.com", Phone: "+420601000003", Street: "Riegrova 7", City: "Olomouc"},
		{Name: "Tomáš Černý", Company: "Ateliér Černý s.r.o.", Email: "tomas.cerny@example.com",
			Phone: "+420601000004", Street: "Stodolní 21", City: "Ostrava"},
		{Name: "Kateřina Procházková", Email: "katerina.prochazkova@example.com",
			Phone: "+420601000005", Street: "Klatovská 90", City: "Plzeň"},
		{Name: "Ondřej Kučera", Email: "ondrej.kucera@example.com", Phone: "+420601000006", Street: "Pražská 3", City: "Liberec"},
		{Name: "Eliška Veselá", Email: "eliska.vesela@example.com",
			Phone: "+420601000007", Street: "Krajinská 15", City: "České Budějovice"},
		{Name: "Martin Horák", Company: "Bistro Na Rohu", Email: "martin.horak@example.com",
			Phone: "+420601000008", Street: "Pernerova 2", City: "Pardubice"},
	}
	sampleGoods = []Item{
		{Name: "Etiopie Yirgacheffe", Variant: "250 g, zrnková", SKU: "ETH-250", UnitPrice: 329_00, Location: "A-1"},
		{Name: "Kolumbie Huila", Variant: "250 g, mletá", SKU: "COL-250/M", UnitPrice: 289_00, Location: "A-2"},
		{Name: "Brazílie Santos", Variant: "1 kg, zrnková", SKU: "BRA-1000", UnitPrice: 790_00, Location: "A-3"},
		{Name: "Keňa Nyeri AA", Variant: "250 g, zrnková", SKU: "KEN-250", UnitPrice: 369_00, Location: "A-4"},
		{Name: "Espresso směs U Mostu", Variant: "500 g", SKU: "ESP-500", UnitPrice: 449_00, Location: "A-5"},
		{Name: "Keramický dripper", SKU: "DRIP-02", UnitPrice: 549_00, Location: "C-1", Supplier: "Keramo"},
		{Name: "Papírové filtry", Variant: "100 ks", SKU: "FIL-100", UnitPrice: 139_50, Location: "B-1"},
		{Name: "Ruční mlýnek", SKU: "MLY-01", UnitPrice: 2490_00, Location: "B-2"},
		{Name: "Hrnek U Mostu", Variant: "300 ml", SKU: "HRN-300", UnitPrice: 259_00, Location: "C-2", Supplier: "Keramo"},
	}
	sampleCarriers = []struct {
		name  string
		price int64
	}{{"Zásilkovna", 79_00}, {"PPL", 109_00}, {"Balíkovna", 69_00}, {"Osobní odběr", 0}}
	samplePayments = []string{"Platba kartou", "Bankovní převod", "Dobírka"}
	sampleNotes    = []string{"", "", "", "Prosím namlít na moka konvičku.", "Je to dárek, nepřikládejte účtenku.", "Doručte prosím po 16. hodině."}
)

// SampleOrder makes up an unpaid coffee-shop order without placing it. The shop's seed decides the sequence.
func (s *Shop) SampleOrder() Order {
	defer s.read()()
	carrier := pick(s.random, sampleCarriers)
	order := Order{
		Customer: pick(s.random, sampleCustomers), Note: pick(s.random, sampleNotes),
		PaymentMethod: pick(s.random, samplePayments), ShippingMethod: carrier.name, ShippingPrice: carrier.price,
	}
	for _, i := range s.random.Perm(len(sampleGoods))[:1+s.random.IntN(3)] {
		item := sampleGoods[i]
		item.Quantity = pick(s.random, []int{1, 1, 1, 2, 2, 3})
		order.Items = append(order.Items, item)
	}
	return order
}

func pick[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }
