package liquid

import (
	"strings"
	"testing"
)

func TestWhatLiquidsUsersExpect(t *testing.T) {
	for source, want := range map[string]string{
		`{{ 'a,,c' | split: ',' | join: ';' }} {{ ',b' | split: ',' | join: '-' }} {{ 'a,,c' | split: ',' }}`:   "a;;c -b a, c",
		`{% unless true %}a{% elsif false %}b{% elsif true %}c{% else %}d{% endunless %}`:                       "c",
		"{{\n  'káva'\n  | upcase\n}} {%\n if true\n%}a{% endif %}":                                             "KÁVA a",
		`{{ absent | size }} {% if 1 <> 2 %}a{% endif %}`:                                                       "0 a",
		`{% assign none = empty %}{% if '' == none %}a{% endif %}`:                                              "a",
		"{{ '<p\nid=a>Čaj</p><!-- a\n> b --><style>p {}</style><SCRIPT>x()</SCRIPT> 1 < 2' | strip_html }}":     "Čaj 1 < 2",
		"[{% for i in (1..3) %}\n  {% if i > 1 %}\n    {% assign n = i %}\n  {% endif %}\n{% endfor %}{{ n }}]": "[3]",
		"{% if true %}\n{% capture a %} b {% endcapture %}\n{% endif %}[{{ a }}]":                               "[ b ]",
		`{% for i in (1..2) %}{{ i }}{% unless forloop.last %} {% endunless %}{% endfor %}`:                     "1 2",
		`a{% comment %}b{% comment %}{{ c{% endcomment %}d{% endcomment -%} e`:                                  "ae",
		`a {%- raw %} {{ b {% c %} {% endraw -%} d`:                                                             "a {{ b {% c %} d",
		`{% case 1 %}{% when 1 %}a{% when 1 %}b{% endcase %}`:                                                   "a",
	} {
		if got, err := renderWith(source, map[string]any{"absent": nil}); got != want || err != nil {
			t.Errorf("%s\n got %q, %v\nwant %q", source, got, err, want)
		}
	}
}

func TestARefusalNamesItsCause(t *testing.T) {
	for source, want := range map[string]string{
		"{{ 1\n}}\n{{ 2 }\n{{ 3 }}":                         "line 3: `{{` is not closed",
		"{% if true %}\n{% for i in (1..2) %}\n{% endif %}": `line 2: unterminated "for" block`,
		"{% when 1 %}": "when not inside case",
		"{% for i in (1..2) offset: continue %}{% endfor %}": "option `continue` is not available",
		"{{ false | default: 1, allow_false: true }}":        "option `allow_false` is not available",
		"{% raw %}a": `unterminated "raw" block`,
	} {
		if _, err := renderWith(source, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", source, err, want)
		}
	}
}
