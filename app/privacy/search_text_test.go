package privacy

import "testing"

func TestTheQuickLookForAnAddressMissesNoMentionAndPassesLongerWordsOver(t *testing.T) {
	mentions := mentionsOf("jan.k@shop.cz")
	for text, want := range map[string]bool{
		`jan.k@shop.cz`:                     true,
		`"Jana, write to\nJAN.K@SHOP.CZ."`:  true,
		`to=%20jan.k%40shop.cz&shopping=1`:  true,
		`jan.k\u0040shop.cz`:                true,
		`jan\.k&#64;shop\.cz`:               true,
		`Jana Krátká, Shopify, CZK`:         false,
		`"jana.k@shop.cz" "jank@shop.czar"`: false,
	} {
		if quick, exact := mentions.mayBeIn([]byte(text)), mentions.in(text); quick != want || exact != want {
			t.Errorf("%s: the quick look says %t and the exact one %t", text, quick, exact)
		}
	}
}
