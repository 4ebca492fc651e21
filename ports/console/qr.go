package console

import (
	"fmt"
	"strings"

	qr "github.com/piglig/go-qr"
)

// qrCode is drawn as an SVG within the page, which needs no request and no exception in the content policy.
type qrCode struct {
	// Size is its width in modules, with the margin that a camera needs. Path fills the dark ones.
	Size int
	Path string
}

func newQRCode(text string) (qrCode, error) {
	const margin = 4
	code, err := qr.EncodeText(text, qr.Medium)
	if err != nil {
		return qrCode{}, err
	}
	var path strings.Builder
	for y := range code.Size() {
		for x := range code.Size() {
			if code.Module(x, y) {
				fmt.Fprintf(&path, "M%d %dh1v1h-1z", x+margin, y+margin)
			}
		}
	}
	return qrCode{Size: code.Size() + 2*margin, Path: path.String()}, nil
}
