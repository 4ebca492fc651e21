package shopify

// Queries lists the text of every operation, in both its forms.
func Queries() (texts []string) {
	for _, op := range operations {
		texts = append(texts, op.text)
		if op.plain != "" {
			texts = append(texts, op.plain)
		}
	}
	return texts
}

// Topics lists the subscriptions that the catalogue's events need.
func Topics() []string { return topicsFor(new(Adapter).Yields()) }
