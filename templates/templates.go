// Package templates embeds the built-in messages and the gallery of ready rules.
package templates

import "embed"

// Rules holds messages/ and gallery/. README.md describes them.
//
//go:embed messages/*.yaml gallery/*.yaml
var Rules embed.FS
