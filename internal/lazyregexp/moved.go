// Package lazyregexp has moved to notify/domain/lazyregexp.
package lazyregexp

import "notify/domain/lazyregexp"

type Regexp = lazyregexp.Regexp

var New = lazyregexp.New
