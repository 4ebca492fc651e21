// Package lists turns what a use case returns into what a port shows.
package lists

// Map converts each item. It never gives nil, so that an empty list is [] in JSON.
func Map[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
