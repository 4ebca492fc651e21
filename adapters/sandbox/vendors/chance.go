package vendors

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"strings"
)

// chance makes up buyers, goods and tokens: the same ones for the same seed.
type chance struct{ *rand.Rand }

func newChance(seed int64) chance {
	return chance{rand.New(rand.NewChaCha8(sha256.Sum256(fmt.Append(nil, seed))))} //nolint:gosec // Sample data.
}

// Hex returns so many random bytes in hexadecimal.
func (c chance) Hex(bytes int) string { return c.spell("0123456789abcdef", 2*bytes) }

// Code returns so many random capitals and digits.
func (c chance) Code(length int) string {
	return c.spell("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", length)
}

func (c chance) spell(alphabet string, length int) string {
	text := make([]byte, length)
	for i := range text {
		text[i] = alphabet[c.IntN(len(alphabet))]
	}
	return string(text)
}

// oneOf picks among choices that are separated by a bar.
func (c chance) oneOf(choices string) string {
	list := strings.Split(choices, "|")
	return list[c.IntN(len(list))]
}

type buyer struct {
	First, Last, Email, Phone, Street, City, Zip string
	IP, Browser, Payment, Carrier                string
	// Note is JSON: a string or null.
	Note string
}

func (c chance) buyer() buyer {
	return buyer{
		First:  c.oneOf("Jana|Eva|Hana|Lenka|Kateřina|Lucie|Věra|Alena|Petra|Veronika|Tereza|Martina|Michaela|Zuzana|Markéta|Barbora"),
		Last:   c.oneOf("Nov|Svob|Dvoř|Proch|Kuč|Hor|Něm|Mar|Posp|Háj|Jel|Růž|Ben|Fial|Sedl|Kol") + c.oneOf("áková|odová|ečková|ínková|ešová|ařová|alová|íková"),
		Email:  c.spell("abcdeiklmnoprstuvz", 6+c.IntN(8)) + "@example." + c.oneOf("com|net|org"),
		Phone:  fmt.Sprint("+420", 601_000_000+c.IntN(190_000_000)),
		Street: fmt.Sprintf("%s %d/%d", c.oneOf("Dlouhá|Nádražní|Školní|Zahradní|Polní|Husova|Komenského|Palackého|Lipová|Na Výsluní|Tyršova|U Potoka"), 1+c.IntN(2000), 1+c.IntN(90)),
		City:   c.oneOf("Praha|Brno|Ostrava|Plzeň|Liberec|Olomouc|České Budějovice|Hradec Králové|Pardubice|Zlín|Kladno|Jihlava|Kolín|Tábor"),
		Zip:    fmt.Sprintf("%d %02d", 100+c.IntN(700), c.IntN(100)),
		IP:     fmt.Sprintf("2001:db8:%s:%s::%s", c.Hex(2), c.Hex(2), c.Hex(1)),
		Browser: fmt.Sprintf("Mozilla/5.0 (%s) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/%d.0.0.0 Safari/537.36",
			c.oneOf("Windows NT 10.0; Win64; x64|Macintosh; Intel Mac OS X 10_15_7|Linux; Android 10; K|X11; Linux x86_64"), 130+c.IntN(20)),
		Payment: c.oneOf("Bank Deposit|shopify_payments|Cash on Delivery (COD)|paypal"),
		Carrier: c.oneOf("Zásilkovna|PPL|Balíkovna|DPD na adresu"),
		Note:    c.oneOf(`null|null|null|null|"Zvoňte dvakrát"|"Prosím namlít na filtr, děkuji."|"Je to dárek, nepřikládejte fakturu."`),
	}
}

type line struct {
	Title, SKU      string
	Grams, Quantity int
	Price           cents
}

func (c chance) line() line {
	return line{
		Title: c.oneOf("Káva|Espresso|Zrnková káva|Mletá káva|Kakao|Cascara|Čokoláda|Dárkové balení") + " " +
			c.oneOf("Etiopie|Keňa|Brazílie|Kolumbie|Guatemala|Peru|Rwanda|Honduras|Kostarika|Indie|Burundi|Panama") + " " +
			c.oneOf("Natural|Honey|Washed|Reserva|bez kofeinu|Peaberry|Bourbon|Geisha|BIO|Microlot"),
		SKU: c.Code(3) + "-" + c.Code(4), Grams: 125 * (1 + c.IntN(8)), Quantity: 1 + c.IntN(3), Price: cents(10 * (900 + c.IntN(9000))),
	}
}

func (l line) Total() cents { return l.Price * cents(l.Quantity) }

type cents int64

func (c cents) String() string { return fmt.Sprintf("%d.%02d", c/100, c%100) }

// Tax is the 21% that the amount includes.
func (c cents) Tax() cents { return c * 21 / 121 }
