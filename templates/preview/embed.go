// Package preview holds how a message looks in the console's preview and on the sandbox's inbox page.
package preview

import _ "embed" // for the files below

// Cards defines the html/templates from which a channel builds its card: bar, sender and content.
//
//go:embed cards.html
var Cards string

// CSS styles what all cards share, in light and dark mode. Every selector begins with a pv- class.
//
//go:embed preview.css
var CSS string
