// Package keys holds Notify's symmetric keys: how they encrypt and hash, and where the master key is kept.
package keys

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"hash"
	"strings"
	"sync"

	"notify/domain"
)

const size = 32

// ErrWrongKey means that data was sealed under another key, or has been changed.
var ErrWrongKey = errors.New("the data does not open with this key")

// Key is 32 random bytes. Each is used either to seal or to hash, never for both.
type Key struct {
	bytes  domain.Secret
	cipher func() cipher.AEAD
	hashes sync.Pool
}

// New makes a random key.
func New() *Key {
	bytes := make([]byte, size)
	_, _ = rand.Read(bytes) // never fails
	return fromBytes(bytes)
}

// Parse reads a key in base64.
func Parse(encoded domain.Secret) (*Key, error) {
	bytes, err := base64.StdEncoding.DecodeString(strings.TrimSpace(encoded.Reveal()))
	if err != nil || len(bytes) != size {
		return nil, errors.New("a key is 32 bytes in base64; `openssl rand -base64 32` makes one")
	}
	return fromBytes(bytes), nil
}

func fromBytes(bytes []byte) *Key {
	key := &Key{bytes: domain.Secret(bytes)}
	key.hashes.New = func() any { return hmac.New(sha256.New, bytes) }
	key.cipher = sync.OnceValue(func() cipher.AEAD {
		block, err := aes.NewCipher(bytes)
		if err != nil {
			panic(err) // only for a wrong size
		}
		aead, err := cipher.NewGCMWithRandomNonce(block)
		if err != nil {
			panic(err) // only for another cipher than AES
		}
		return aead
	})
	return key
}

// Encoded returns the key in base64.
func (k *Key) Encoded() domain.Secret {
	return domain.Secret(base64.StdEncoding.EncodeToString([]byte(k.bytes)))
}

// Seal encrypts with AES-256-GCM under a random nonce. The place, which names where the result is stored,
// is authenticated too, so that the result cannot be moved elsewhere.
func (k *Key) Seal(plain []byte, place string) []byte {
	return k.cipher().Seal(nil, nil, plain, []byte(place))
}

// Open undoes Seal.
func (k *Key) Open(sealed []byte, place string) ([]byte, error) {
	plain, err := k.cipher().Open(nil, nil, sealed, []byte(place))
	if err != nil {
		return nil, ErrWrongKey
	}
	return plain, nil
}

// Wrap seals another key.
func (k *Key) Wrap(inner *Key, place string) []byte { return k.Seal([]byte(inner.bytes), place) }

// Unwrap undoes Wrap.
func (k *Key) Unwrap(wrapped []byte, place string) (*Key, error) {
	bytes, err := k.Open(wrapped, place)
	if err != nil || len(bytes) != size {
		return nil, ErrWrongKey
	}
	return fromBytes(bytes), nil
}

// Sum returns the HMAC-SHA256 of a record.
func (k *Key) Sum(record Record) []byte {
	mac, _ := k.hashes.Get().(hash.Hash)
	defer k.hashes.Put(mac)
	mac.Reset()
	mac.Write(record)
	return mac.Sum(nil)
}

// Record is a list of fields, encoded so that no two lists give the same bytes.
type Record []byte

// Int adds a number.
func (r Record) Int(number int64) Record { return binary.AppendVarint(r, number) }

// Text adds a string.
func (r Record) Text(text string) Record { return append(r.Int(int64(len(text))), text...) }

// Bytes adds binary data.
func (r Record) Bytes(data []byte) Record { return append(r.Int(int64(len(data))), data...) }
