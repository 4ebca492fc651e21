package dkim_test

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"os"
	"path/filepath"
	"strings"
	"testing"

	msgauth "github.com/emersion/go-msgauth/dkim"

	"notify/adapters/dkim"
	"notify/domain"
)

const letter = "From: Notify <notify@example.com>\r\nTo: jana@example.org\r\nSubject: Order\r\n 123\r\nReferences: <a@example.com>\r\n" +
	"List-Unsubscribe: <https://notify.example.com/u/1>\r\nList-Unsubscribe-Post: List-Unsubscribe=One-Click\r\n\r\nPaid  in full. \r\n\r\n"

func inPEM[K any](key K, err error) string {
	encoded, encodingErr := x509.MarshalPKCS8PrivateKey(key)
	if err != nil || encodingErr != nil {
		panic("no key could be made")
	}
	return string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: encoded}))
}

func verify(signer *dkim.Signer, message []byte) error {
	found, err := msgauth.VerifyWithOptions(bytes.NewReader(message), &msgauth.VerifyOptions{LookupTXT: func(asked string) ([]string, error) {
		if name, value := signer.Record(); asked == name {
			return []string{value}, nil
		}
		return nil, os.ErrNotExist
	}})
	if err != nil {
		return err
	}
	return found[0].Err
}

func TestAnotherLibraryVerifiesTheSignature(t *testing.T) {
	file := filepath.Join(t.TempDir(), "dkim.pem")
	if err := os.WriteFile(file, []byte(inPEM(rsa.GenerateKey(rand.Reader, 2048))), 0o600); err != nil {
		t.Fatal(err)
	}
	_, edwards, err := ed25519.GenerateKey(rand.Reader)
	for _, key := range []string{file, inPEM(edwards, err)} {
		signer, err := dkim.New(dkim.Config{Key: domain.Secret(key), Selector: "notify"}, "notify@Example.com")
		if err != nil {
			t.Fatal(err)
		}
		signed, err := signer.Sign([]byte(letter))
		if name, _ := signer.Record(); err != nil || verify(signer, signed) != nil || name != "notify._domainkey.example.com" {
			t.Fatalf("%s: error = %v, verdict = %v\n%s", name, err, verify(signer, signed), signed)
		}
		for old, forged := range map[string]string{
			"/u/1": "/u/2", "=One-Click": "=Two", "<a@": "<b@", "in full": "in part", "\r\nTo:": "\r\nReply-To: x@example.net\r\nTo:",
		} {
			if verify(signer, bytes.Replace(signed, []byte(old), []byte(forged), 1)) == nil {
				t.Errorf("the signature survives %q in place of %q", forged, old)
			}
		}
	}
}

func TestAKeyIsReadHoweverItWasSaved(t *testing.T) {
	_, edwards, err := ed25519.GenerateKey(rand.Reader)
	key := inPEM(edwards, err)
	lineEnds := func(with string) string { return strings.ReplaceAll(key, "\n", with) }
	for _, saved := range []string{
		"\uFEFF" + lineEnds("\r\n"), lineEnds(`\n`), lineEnds(`\r\n`), lineEnds(" "), lineEnds(""), "  " + lineEnds("\n  "), `"` + key + `"`,
		"-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n" + key,
	} {
		signer, err := dkim.New(dkim.Config{Key: domain.Secret(saved), Selector: "notify"}, "notify@example.com")
		if err != nil {
			t.Fatalf("%q: %v", saved, err)
		}
		if _, record := signer.Record(); !strings.HasSuffix(record, base64.StdEncoding.EncodeToString(edwards.Public().(ed25519.PublicKey))) {
			t.Errorf("%q gives the record %s", saved, record)
		}
	}
}

func TestBadSettingsAreRefusedWithTheCause(t *testing.T) {
	_, edwards, err := ed25519.GenerateKey(rand.Reader)
	good := domain.Secret(inPEM(edwards, err))
	for want, config := range map[string]dkim.Config{
		"no such file":           {Selector: "a", Key: "CANARY"},
		"is a directory":         {Selector: "a", Key: domain.Secret(t.TempDir())},
		"has a passphrase":       {Selector: "a", Key: "-----BEGIN ENCRYPTED PRIVATE KEY-----\nCANARY"},
		"is the public key":      {Selector: "a", Key: "-----BEGIN PUBLIC KEY-----\nCANARY"},
		"before ._domainkey":     {Selector: "a._domainkey.example.com", Key: good},
		"no lines BEGIN and END": {Selector: "a", Key: "-----BEGIN PRIVATE KEY-----\nCANARY"},
		"unsupported key type":   {Selector: "a", Key: domain.Secret(inPEM(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)))},
		"NOTIFY_DKIM_SELECTOR":   {Selector: "a; d=x", Key: good},
		"NOTIFY_DKIM_DOMAIN":     {Selector: "a", Domain: "https://example.com", Key: good},
	} {
		if _, err := dkim.New(config, "notify@example.com"); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "CANARY") {
			t.Errorf("error = %v, want %q", err, want)
		}
	}
}
