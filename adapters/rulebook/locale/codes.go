package locale

import "notify/domain"

// InWords translates one of the shop systems' fixed codes, which are English already. Any other text stays as it is.
func InWords(code string, language domain.Language) string {
	words, known := codeWords[code]
	switch {
	case known && language == domain.Czech:
		return words.czech
	case known && language == domain.Slovak:
		return words.slovak
	default:
		return code
	}
}

var codeWords = map[string]struct{ czech, slovak string }{
	// Statuses of orders, payments and refunds
	"pending":             {"čeká na vyřízení", "čaká na vybavenie"},
	"processing":          {"zpracovává se", "spracováva sa"},
	"on-hold":             {"pozastaveno", "pozastavené"},
	"completed":           {"dokončeno", "dokončené"},
	"cancelled":           {"zrušeno", "zrušené"},
	"canceled":            {"zrušeno", "zrušené"},
	"failed":              {"nezdařilo se", "zlyhalo"},
	"authorized":          {"platba autorizována", "platba autorizovaná"},
	"paid":                {"zaplaceno", "zaplatené"},
	"partially_paid":      {"částečně zaplaceno", "čiastočne zaplatené"},
	"refunded":            {"peníze vráceny", "peniaze vrátené"},
	"partially_refunded":  {"peníze částečně vráceny", "peniaze čiastočne vrátené"},
	"voided":              {"platba zrušena", "platba zrušená"},
	"expired":             {"platnost vypršela", "platnosť vypršala"},
	"fulfilled":           {"vyřízeno", "vybavené"},
	"partially_fulfilled": {"částečně vyřízeno", "čiastočne vybavené"},
	"restocked":           {"vráceno na sklad", "vrátené na sklad"},
	"success":             {"provedeno", "vykonané"},
	"succeeded":           {"provedeno", "vykonané"},
	"requires_action":     {"čeká na zákazníka", "čaká na zákazníka"},

	// Statuses of disputes
	"needs_response":         {"čeká na vaši odpověď", "čaká na vašu odpoveď"},
	"under_review":           {"posuzuje se", "posudzuje sa"},
	"warning_needs_response": {"dotaz banky, čeká na vaši odpověď", "otázka banky, čaká na vašu odpoveď"},
	"warning_under_review":   {"dotaz banky, posuzuje se", "otázka banky, posudzuje sa"},
	"warning_closed":         {"dotaz banky, uzavřeno", "otázka banky, uzavreté"},
	"won":                    {"rozhodnuto ve váš prospěch", "rozhodnuté vo váš prospech"},
	"lost":                   {"rozhodnuto ve prospěch zákazníka", "rozhodnuté v prospech zákazníka"},

	// Reasons for refunds and disputes
	"requested_by_customer":     {"na žádost zákazníka", "na žiadosť zákazníka"},
	"duplicate":                 {"duplicitní platba", "duplicitná platba"},
	"fraudulent":                {"podezření na podvod", "podozrenie z podvodu"},
	"expired_uncaptured_charge": {"platba nebyla včas stržena", "platba nebola včas strhnutá"},
	"product_not_received":      {"zboží nebylo doručeno", "tovar nebol doručený"},
	"product_unacceptable":      {"zboží je vadné nebo neodpovídá popisu", "tovar je chybný alebo nezodpovedá popisu"},
	"credit_not_processed":      {"peníze nebyly vráceny", "peniaze neboli vrátené"},
	"subscription_canceled":     {"předplatné bylo zrušeno", "predplatné bolo zrušené"},
	"unrecognized":              {"zákazník platbu nepoznává", "zákazník platbu nespoznáva"},
	"debit_not_authorized":      {"inkaso nebylo povoleno", "inkaso nebolo povolené"},
	"insufficient_funds":        {"nedostatek prostředků", "nedostatok prostriedkov"},
	"incorrect_account_details": {"chybné údaje o účtu", "chybné údaje o účte"},
	"bank_cannot_process":       {"banka nemůže platbu zpracovat", "banka nemôže platbu spracovať"},
	"customer_initiated":        {"z podnětu zákazníka", "z podnetu zákazníka"},
	"general":                   {"bez bližšího důvodu", "bez bližšieho dôvodu"},

	// Payment methods
	"bacs":          {"bankovní převod", "bankový prevod"},
	"bank_transfer": {"bankovní převod", "bankový prevod"},
	"cod":           {"dobírka", "dobierka"},
	"cheque":        {"šek", "šek"},
	"card":          {"karta", "karta"},
	"sepa_debit":    {"inkaso SEPA", "inkaso SEPA"},
	"gift_card":     {"dárková karta", "darčeková karta"},
	"manual":        {"ruční platba", "ručná platba"},
}
