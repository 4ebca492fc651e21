package dkim

import (
	"crypto"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/wneessen/go-mail"

	"notify/domain/lazyregexp"
)

const maxKeyBytes = 64 << 10

// privateBlock finds a private key among whatever is saved with it, such as a certificate, a byte order mark or quotes.
var privateBlock = lazyregexp.New(`(?s)-----BEGIN ([A-Z ]*PRIVATE KEY)-----(.*?)-----END`)

// layout is what becomes of a key's line ends in an editor, an indented file or a variable of one line.
var layout = lazyregexp.New(`\s|\\+[rn]`)

// readKey takes a key in PEM, or the path of a file that holds one. No error quotes either.
func readKey(setting string) (crypto.Signer, error) {
	if strings.Contains(setting, "-----BEGIN") {
		return parseKey(setting)
	}
	var text []byte
	file, err := os.Open(setting)
	if err == nil {
		defer file.Close()
		text, err = io.ReadAll(io.LimitReader(file, maxKeyBytes))
	}
	if err != nil {
		// The path is left out, since it may be a key that has lost its first line.
		return nil, fmt.Errorf("is neither a key in PEM, with its BEGIN and END lines, nor a file that can be read: %w", errors.Unwrap(err))
	}
	return parseKey(string(text))
}

func parseKey(text string) (crypto.Signer, error) {
	const wanted = "must be an RSA or Ed25519 private key in PEM, as `openssl genrsa 2048` makes"
	block := privateBlock.FindStringSubmatch(text)
	switch {
	case strings.Contains(text, "ENCRYPTED"):
		return nil, errors.New("has a passphrase; remove it with `openssl pkey`")
	case block == nil && strings.Contains(text, "PUBLIC KEY-----"):
		return nil, errors.New("is the public key, which belongs in DNS; give the private one")
	case block == nil:
		return nil, errors.New(wanted + ": it has no lines BEGIN and END PRIVATE KEY")
	}
	encoded, err := base64.StdEncoding.DecodeString(layout.ReplaceAllString(block[2], ""))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", wanted, err)
	}
	key, err := mail.PrivKeyFromPEM(pem.EncodeToMemory(&pem.Block{Type: block[1], Bytes: encoded}))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", wanted, err)
	}
	return key, nil
}
