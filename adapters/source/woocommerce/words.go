package woocommerce

import (
	_ "embed" // for words.yaml

	"notify/templates/words"
)

//go:embed words.yaml
var wordsFile string

func init() { words.Add(wordsFile) }
