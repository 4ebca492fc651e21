package rulebook

import (
	"slices"
	"strings"
	"testing"

	"notify/domain"
)

func isWithheld(variable string) bool {
	return strings.HasSuffix(variable, ".street") || strings.HasSuffix(variable, ".phone") || variable == domain.OrderCountVariable
}

func withheldIn(variables []string) string {
	return strings.Join(slices.DeleteFunc(variables, func(variable string) bool { return !isWithheld(variable) }), " ")
}

func TestAVariableIsFoundHoweverItIsReached(t *testing.T) {
	const street, both = "order.shipping_address.street", "order.billing_address.street order.shipping_address.street"
	const either = `{% assign a = order.shipping_address | default: order.billing_address %}`
	for body, want := range map[string]string{
		`{{ order.shipping_address.street }}`:       street,
		`{{ order["shipping_address"]['street'] }}`: street,
		`{% assign o = order %}{% assign a = o.shipping_address %}{% capture c %}{{ a.street }}{% endcapture %}`:     street,
		`{% for item in order.items %}{% if order.customer.phone %}x{% endif %}{% endfor %}`:                         "order.customer.phone",
		`{% assign a = nil %}{% for i in (1..2) %}{{ a.street }}{% assign a = order.shipping_address %}{% endfor %}`: street,
		`{% assign o = 1 %}{% assign o = order %}{{ o.customer.order_count }}`:                                       domain.OrderCountVariable,
		either + `{{ a.street }}`:  both,
		either + `{{ a.country }}`: "",
		`{% if order.shipping_address %}{{ order.shipping_address.city }}{% endif %}`:  "",
		`order.customer.phone {% comment %}{{ order.customer.phone }}{% endcomment %}`: "",
	} {
		rule := on(domain.OrderCreated)
		rule.Message.Body = body
		if got := withheldIn(mustCompile(t, rule, shopIn(domain.English)).Usage().All); got != want {
			t.Errorf("%s uses %q, want %q", body, got, want)
		}
	}
	usage := mustCompile(t, domain.Rule{Template: "unpaid-order", When: `any(filter(order.items, .quantity > 1), .brand == "")`}, shopIn(domain.Czech)).Usage()
	if !slices.Contains(usage.Condition, "order.items[].brand") || len(usage.Message) > 0 || !slices.Contains(usage.All, "order.items[].note") {
		t.Errorf("a ready rule uses %+v", usage)
	}
}

// If it were not, a part could be read without its name in the text, and Usage would miss it.
func TestAPartIsReadOnlyByANameThatIsWrittenOut(t *testing.T) {
	const key = `{% assign key = "str" | append: "eet" %}{% assign a = nil %}{% assign a = order.shipping_address %}`
	shop := shopIn(domain.English)
	for _, body := range []string{`{{ order.shipping_address[key] }}`, `{{ a[key] }}`, `{{ a | map: key }}`, `{{ a }}`, `{% for part in a %}{{ part }}{% endfor %}`} {
		rule := on(domain.OrderCreated)
		rule.Message.Body = key + body
		compiled, problems := book.Compile(rule, shop)
		if len(problems) > 0 {
			continue
		}
		message, _ := compiled.Render(book.Sample(domain.OrderCreated, shop), domain.Matched)
		if strings.Contains(message.Body, "Linden Road") && withheldIn(compiled.Usage().All) == "" {
			t.Errorf("%s shows a street that it does not use", body)
		}
	}
}

func TestNoBuiltInMessageShowsAStreetAPhoneOrACount(t *testing.T) {
	for _, language := range domain.Languages() {
		for _, event := range domain.Catalogue() {
			written := mustCompile(t, on(event), shopIn(language)).Resolved()
			if got := withheldIn(mustCompile(t, written, shopIn(language)).Usage().All); got != "" {
				t.Errorf("%s shows %s", event, got)
			}
		}
	}
}

func TestEveryStreetAndPhoneIsDroppedUnlessItIsUsed(t *testing.T) {
	shop := shopIn(domain.English)
	for _, name := range domain.Catalogue() {
		for _, variable := range book.Variables([]domain.EventName{name}) {
			if !isWithheld(variable.Name) || variable.Type != "text" {
				continue
			}
			rule := on(name)
			rule.When = variable.Name + ` != ""`
			for used, want := range map[bool]domain.Result{true: domain.Matched, false: domain.NotMatched} {
				event := book.Sample(name, shop)
				event.Detail.DropUnusedContacts(func(asked string) bool { return (asked == variable.Name) == used })
				if got := mustCompile(t, rule, shop).Evaluate(event).Result; got != want {
					t.Errorf("%s, used %v: %v", variable.Name, used, got)
				}
			}
		}
	}
}
