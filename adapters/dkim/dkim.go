// Package dkim signs mail, so that its receivers can tell that it comes from the operator's domain.
package dkim

import (
	"bytes"
	"cmp"
	"crypto"
	"crypto/ed25519"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"

	"github.com/wneessen/go-mail"
	"golang.org/x/net/idna"

	"notify/domain"
	"notify/domain/lazyregexp"
)

// Every receiver must take RSA keys of these sizes, and may refuse others (RFC 8301).
const minBits, maxBits = 1024, 4096

// signed lists the headers that a signature covers. One that a mail lacks then cannot be added to it.
// Without the two for unsubscribing, providers offer no one-click button.
var signed = []string{
	"From", "To", "Reply-To", "Subject", "Date", "Message-ID", "In-Reply-To", "References",
	"MIME-Version", "Content-Type", "List-Unsubscribe", "List-Unsubscribe-Post", "Auto-Submitted",
}

var dnsName = lazyregexp.New(`^[\w-]{1,63}(\.[\w-]{1,63})*$`)

// Config is the operator's settings for signing.
type Config struct {
	// Key is a private key in PEM, or the path of a file that holds one.
	Key      domain.Secret
	Selector string
	// Domain defaults to the sender's.
	Domain string
}

// Signer signs with one key. It is safe for concurrent use, and a nil one leaves mail unsigned.
type Signer struct {
	domain, selector string
	key              crypto.Signer
	record           string
}

// New returns nil if there is no key. sender is the address that mail comes from.
func New(config Config, sender string) (*Signer, error) {
	if config.Key == "" {
		return nil, nil
	}
	if sender == "" {
		return nil, errors.New("NOTIFY_DKIM_KEY is set but NOTIFY_MAIL_FROM is not; set it to the address that mail comes from")
	}
	name, err := idna.Lookup.ToASCII(cmp.Or(config.Domain, sender[strings.LastIndex(sender, "@")+1:]))
	if err != nil || !dnsName.MatchString(name) {
		return nil, errors.New("NOTIFY_DKIM_DOMAIN must be a domain, such as example.com")
	}
	if !dnsName.MatchString(config.Selector) {
		return nil, errors.New("NOTIFY_DKIM_SELECTOR must be a name of letters, digits and hyphens, such as notify")
	}
	if strings.Contains(strings.ToLower(config.Selector), "_domainkey") {
		return nil, errors.New("NOTIFY_DKIM_SELECTOR must be only what stands before ._domainkey in the record's name, such as notify")
	}
	s := &Signer{domain: name, selector: config.Selector}
	if s.key, err = readKey(config.Key.Reveal()); err == nil {
		s.record, err = recordOf(s.key.Public())
	}
	if err != nil {
		return nil, fmt.Errorf("NOTIFY_DKIM_KEY %w", err)
	}
	return s, nil
}

func recordOf(public crypto.PublicKey) (string, error) {
	switch public := public.(type) {
	case ed25519.PublicKey:
		return "v=DKIM1; k=ed25519; p=" + base64.StdEncoding.EncodeToString(public), nil
	case *rsa.PublicKey:
		if bits := public.N.BitLen(); bits < minBits || bits > maxBits {
			return "", fmt.Errorf("has %d bits, and receivers take %d to %d; make one with `openssl genrsa 2048`", bits, minBits, maxBits)
		}
	}
	encoded, err := x509.MarshalPKIXPublicKey(public)
	return "v=DKIM1; k=rsa; p=" + base64.StdEncoding.EncodeToString(encoded), err
}

// Record returns the TXT record in which receivers look for the public key.
func (s *Signer) Record() (name, value string) {
	return s.selector + "._domainkey." + s.domain, s.record
}

// Sign returns a whole mail with its signature before it.
func (s *Signer) Sign(message []byte) ([]byte, error) {
	if s == nil {
		return message, nil
	}
	signer := mail.NewDKIMSigner(s.domain, s.selector, s.key) // signing writes to it, so it cannot be shared
	signer.SignHeaders(signed...)
	headers, body, _ := bytes.Cut(message, []byte("\r\n\r\n"))
	signature, err := signer.Sign(headers, body)
	if err != nil {
		return nil, fmt.Errorf("sign the mail: %w", err)
	}
	// go-mail folds a long tag in the middle after signing it whole, which voids the signature. Between tags, folding changes nothing.
	signature = strings.ReplaceAll(strings.ReplaceAll(signature, "\r\n ", ""), "; ", ";\r\n ")
	return append([]byte(signature), message...), nil
}
