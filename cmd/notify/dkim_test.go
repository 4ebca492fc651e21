package main

import (
	"bytes"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-msgauth/dkim"

	"notify/domain"
	"notify/ports/cli"
)

func TestEveryMailVerifiesAgainstTheRecordThatDoctorPrints(t *testing.T) {
	w := sqliteWorld(t)
	key := x509.MarshalPKCS1PrivateKey(must(rsa.GenerateKey(rand.Reader, 2048))(t))
	keyFile := w.file(string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: key})))
	w.settings.DKIMKey, w.settings.DKIMSelector = domain.Secret(keyFile), "notify"
	w.start()
	w.apply(shoptetShop + `
owners: [owner@example.com]
destinations: [{id: mail, type: email, to: [owner@example.com, supplier@example.com], threads: true, reply_to: shop@example.com}]
rules: [{id: orders, events: [order.created, order.paid], to: [mail]}]
`)
	order := w.shop.PlaceOrder()
	w.advance(time.Minute)
	w.shop.Pay(order.Code)
	w.pass(2*time.Minute, time.Minute)
	equal(t, "sign-in links", w.linksSent("owner@example.com", 1), 1)

	record := regexp.MustCompile(`TXT record at (\S+) with: (.+)`).FindStringSubmatch(w.try("doctor", "--dkim-key="+keyFile, "--dkim-selector=notify").stdout)
	if record == nil {
		t.Fatal("doctor prints no record")
	}
	equal(t, "the record's name", record[1], "notify._domainkey.example.com")
	options := &dkim.VerifyOptions{LookupTXT: func(string) ([]string, error) { return record[2:], nil }}
	var all string
	for _, mail := range w.inbox.Messages() {
		verdict := only(t, must(dkim.VerifyWithOptions(bytes.NewReader(mail.Body), options))(t))
		if verdict.Err != nil {
			t.Errorf("%q: %v", mail.Subject, verdict.Err)
		}
		contains(t, strings.Join(verdict.HeaderKeys, " ")+" ", "List-Unsubscribe ", "List-Unsubscribe-Post ", "References ")
		all += string(mail.Body)
	}
	contains(t, all, "\nList-Unsubscribe-Post:", "\nReferences:", "\nReply-To:")

	refused := w.try("serve", "--listen="+anyPort, "--dkim-key="+w.file("no key"), "--dkim-selector=notify")
	equal(t, "serve's status", refused.status, cli.Failed)
	contains(t, refused.stderr, "NOTIFY_DKIM_KEY must be an RSA or Ed25519 private key")
}
