package rulebook

import (
	"html"
	"strings"
	"testing"

	"notify/adapters/channel/discord"
	"notify/adapters/channel/slack"
	"notify/adapters/richtext"
	"notify/app/deliver"
	"notify/domain"
)

func twoItems(t *testing.T, body string) domain.Message {
	t.Helper()
	return render(t, saying(domain.MessageTemplate{Body: body}), order(t, func(o *domain.Order) {
		*o = domain.Order{Number: "7", Note: "5 kg navíc", Items: []domain.Item{{Name: "Káva", SKU: "K(1)"}, {Name: "Čaj"}}}
	}), czech)
}

var typedLines = []string{
	"24. 12. 2027 máme zavřeno", "1. 1. 2028", "1. 5.", "1. ledna\n1. května", "24. prosince\n25. prosince", "1. - 3. 5. zavřeno",
	"3. patro", "2027. Rok", "007. a", "1.", "1) a\n2) b", "#1001", "# 1001", "# of items", "#", "+ 420 777 123 456", "+ dárek\n+ doprava",
	"20*30*40 cm", "20 * 30 * 40", "20cm*30cm*40cm", "2**3**4", "(1+2)*(3+4)*5", "a*b*c", "5* a 4*", "*.pdf a *.jpg", "****", "j***@e***.cz",
	"a_b_c", "https://a.example/_b_/~c~", "Podpis: ____ Datum: ____", "~5 kg až 7~8 kg", "~a~", "~~~\na\n~~~", "```\na",
	"a\n---\nb", "a\n===", "a\n-", "***", "___", "* * *", "- - -", "-- Jana", "-5 °C",
	"> 5 kg", ">5", ">= 10", "> €50", ">> dál", "<5>", "<b>a</b>", "<pozn:křehké>", "a < b > c", "[2](ks)", "[čas](10:30)", "[x] hotovo", "[a]: b",
	`C:\data\*.txt`, `C:\_a`, `\\server\share`, "a\\\nb", `a\(b\) \& \"`, "&amp; &copy; &#42; &#x2A; R&D;", "a | b\n--|--",
}

func TestWhatAnOwnerTypesComesOutAsTyped(t *testing.T) {
	for _, typed := range typedLines {
		for _, body := range []string{typed, "Pozor:\n" + typed + "\nDíky"} {
			message := twoItems(t, body)
			want := "<p>" + strings.ReplaceAll(html.EscapeString(body), "\n", "<br>") + "</p>"
			if got := string(richtext.Parse(message.Body).HTML()); got != want {
				t.Errorf("%q\n got %s\nwant %s", body, got, want)
			}
			// These previews are drawn from what is sent, by each vendor's own rules.
			for _, channel := range []deliver.Channel{slack.New(nil), discord.New(nil)} {
				preview, err := channel.Preview(domain.OutboundMessage{Message: message})
				shown := html.UnescapeString(htmlTag.ReplaceAllString(preview.HTML, ""))
				for line := range strings.SplitSeq(body, "\n") {
					if err != nil || !strings.Contains(shown, line) {
						t.Errorf("%s shows %q as %q, %v", channel.Describe().Type, body, shown, err)
					}
				}
			}
		}
	}
}

func TestLinesKeepTheShapeThatTheirTemplateGivesThem(t *testing.T) {
	const (
		each = "{% for item in order.items %}"
		list = "<ul><li>Káva</li><li>Čaj</li></ul>"
	)
	for body, want := range map[string]string{
		"{{ order.status }} - a\n{{ order.status }} {{ order.status }} > b\n**{{ order.status }}** * c":   "<p>- a<br>&gt; b<br>* c</p>",
		"{{ order.status }} 1. a\n{{ order.status }}**b**\n{{ order.status }}\n- c":                       "<p>1. a<br><strong>b</strong></p><ul><li>c</li></ul>",
		"- {{ order.status }} - a\n> {{ order.status }} - b":                                              "<ul><li>- a</li></ul><blockquote>- b</blockquote>",
		"**{{ order.status }} {{ order.status }}** a\n**b** {{ order.status }}**c**":                      "<p>a<br><strong>b</strong> <strong>c</strong></p>",
		"> {{ order.note }}\nDíky\n# {{ order.number }}":                                                  "<blockquote>5 kg navíc</blockquote><p>Díky</p><h3><strong>7</strong></h3>",
		"{{ order.items[0].sku }}*2*{{ order.number }}*3 *{{ order.number }}*ks **{{ order.number }}**ks": "<p>K(1)*2*7*3 <em>7</em>ks <strong>7</strong>ks</p>",

		each + "\n    - {{ item.name }}\n{% endfor %}":                                                          list,
		each + "\n\t{% if item.name %}\n\t\t* {{ item.name }}\n\t{% endif %}\n{% endfor %}":                     list,
		"{% if true -%}\n  {% for item in order.items -%}\n    - {{ item.name }}\n  {% endfor -%}\n{% endif %}": list,
		each + "\n    **{{ item.name }}**\n{% endfor %}":                                                        "<p><strong>Káva</strong></p><p><strong>Čaj</strong></p>",
		each + "- {{ item.name }}\n{% endfor %}Celkem":                                                          list + "<p>Celkem</p>",
		each + "\n  - {{ item.name }}\n{% endfor %}\n{% if true %}\n    Celkem\n{% endif %}":                    list + "<p>Celkem</p>",
		each + "- {{ item.sku }}\n{% endfor %}":                                                                 "<ul><li>K(1)</li></ul>",
		each + "\n1. {{ item.name }}\n{% endfor %}":                                                             `<ol start="1"><li>Káva</li><li>Čaj</li></ol>`,
		each + "{{ forloop.index }}. {{ item.name }}\n   - a\n{% endfor %}":                                     `<ol start="1"><li>Káva<ul><li>a</li></ul></li><li>Čaj<ul><li>a</li></ul></li></ol>`,
		"- a\n  b\nc\n  - d":  "<ul><li>a<br>b</li></ul><p>c</p><ul><li>d</li></ul>",
		"1. a\nb\n2. c\n7. d": `<ol start="1"><li>a</li></ol><p>b</p><ol start="2"><li>c</li></ol><p>7. d</p>`,
		"1. a\n5. b\n6. c":    `<ol start="1"><li>a</li></ol><ol start="5"><li>b</li><li>c</li></ol>`,
		"~~100~~90 Kč":        "<p><s>100</s>90 Kč</p>",
		"> 1. a\n> 5 kg":      "<blockquote>1. a<br>5 kg</blockquote>",
		"*20*30* (*a*) _b_ ***c*** ~~9~~ `\\d*` **a\nb**":       "<p><em>20*30</em> (<em>a</em>) <em>b</em> <strong><em>c</em></strong> <s>9</s> <code>\\d*</code> <strong>a</strong><br><strong>b</strong></p>",
		"\\- a \\*b\\* 24\\. 12\\.\n[c]({{ order.admin_url }})": "<p>- a *b* 24. 12.<br>c</p>",
	} {
		if got := string(richtext.Parse(twoItems(t, body).Body).HTML()); got != want {
			t.Errorf("%q\n got %s\nwant %s", body, got, want)
		}
	}
}
