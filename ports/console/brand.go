package console

import (
	"bytes"
	"crypto/sha256"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"slices"
	"time"

	"notify/domain"
)

// LogoPath is where a logo that was given as a file is served. It has no version, since mail that was sent long ago names it.
const LogoPath = "/assets/" + logoAsset

const (
	logoAsset = "logo"
	maxLogo   = 1 << 20
)

// Logo is the operator's image. The zero Logo is none.
type Logo struct {
	content   []byte
	mediaType string
}

// ReadLogo reads an image file. An empty path gives no logo.
func ReadLogo(path string) (Logo, error) {
	if path == "" {
		return Logo{}, nil
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return Logo{}, fmt.Errorf("cannot read %q: %w", path, errors.Unwrap(err))
	case !info.Mode().IsRegular():
		return Logo{}, fmt.Errorf("%q is not a file", path)
	case info.Size() > maxLogo:
		return Logo{}, fmt.Errorf("%q is larger than 1 MiB", path)
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return Logo{}, fmt.Errorf("cannot read %q: %w", path, errors.Unwrap(err))
	}
	if sniffed := http.DetectContentType(content); slices.Contains([]string{"image/png", "image/jpeg", "image/gif", "image/webp"}, sniffed) {
		return Logo{content, sniffed}, nil
	}
	if isSVG(content) {
		return Logo{content, "image/svg+xml"}, nil
	}
	return Logo{}, fmt.Errorf("%q is not a PNG, JPEG, GIF, WebP or SVG image", path)
}

func isSVG(content []byte) bool {
	decoder := xml.NewDecoder(bytes.NewReader(content))
	// Only the first tag's name is wanted, which is the same in any encoding that an editor may have declared.
	decoder.Strict, decoder.CharsetReader = false, func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		if root, isElement := token.(xml.StartElement); isElement {
			return root.Name.Local == "svg"
		}
	}
	return false
}

func (l Logo) serve(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Type", l.mediaType)
	header.Set("X-Content-Type-Options", "nosniff")
	// An SVG that is opened by itself could otherwise run a script with the visitor's session.
	header.Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox")
	header.Set("Cache-Control", "public, max-age=3600")
	header.Set("ETag", fmt.Sprintf(`"%.8x"`, sha256.Sum256(l.content)))
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(l.content))
}

// contentPolicy lacks the value of its last directive, which says who may frame the page. Only a logo may come from elsewhere.
func contentPolicy(config Config) string {
	images := "'self'"
	if logo, err := url.Parse(config.Brand.LogoURL); err == nil && logo.Host != "" && config.Logo.content == nil {
		images += " " + logo.Scheme + "://" + logo.Host
	}
	return "default-src 'none'; script-src 'self'; style-src 'self'; img-src " + images + "; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors "
}

// Brand is the operator's.
func (r *request) Brand() domain.Brand { return r.brand }

// LogoURL is empty if the operator has no logo. That of a file is relative, so that it loads under any of the server's names.
func (r *request) LogoURL() string {
	if r.logo.content != nil {
		return r.root + LogoPath
	}
	return r.brand.LogoURL
}

// NotFound is the page for an address that leads nowhere.
func (c *Console) NotFound(w http.ResponseWriter, r *http.Request) {
	c.serve(func(*request) error { return errNotFound })(w, r)
}
