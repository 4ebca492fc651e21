package domain

import "time"

// DigestWindow is a rule's open digest. Its size does not grow with its members.
type DigestWindow struct {
	// Trace is the first member's trace. The digest's deliveries are logged under it.
	Trace  EntryID              `json:"trace"`
	Opened time.Time            `json:"opened"`
	Count  int                  `json:"count"`
	Events map[EventName]int    `json:"events"`
	Totals map[EventName]Totals `json:"totals"`
	// Unpriced counts the members that have no amount.
	Unpriced map[EventName]int `json:"unpriced,omitempty"`
	// Uncounted members are in Count and Lines only.
	Uncounted int `json:"uncounted,omitempty"`
	// Lines are the entries of the first members.
	Lines []EntryID `json:"lines"`
}

// Gather counts a member in.
func (w *DigestWindow) Gather(entry Entry, member DigestGathered) {
	if w.Count == 0 {
		*w = DigestWindow{Trace: member.Window, Opened: entry.At, Events: map[EventName]int{}, Totals: map[EventName]Totals{}}
	}
	w.Count++
	if len(w.Lines) < MaxShown {
		w.Lines = append(w.Lines, entry.ID)
	}
	if member.Uncounted {
		w.Uncounted++
		return
	}
	w.Events[member.Event]++
	w.Totals[member.Event] = w.Totals[member.Event].Add(member.Amount)
	if member.Amount == nil {
		if w.Unpriced == nil {
			w.Unpriced = map[EventName]int{}
		}
		w.Unpriced[member.Event]++
	}
}

// Digest returns the window's figures, without its lines.
func (w *DigestWindow) Digest(from, to time.Time) Digest {
	digest := Digest{Count: w.Count, Events: w.Events, Totals: w.Totals, Uncounted: w.Uncounted, From: from, To: to}
	for event, count := range w.Unpriced {
		if len(w.Totals[event]) > 0 {
			digest.WithoutAmount += count
		}
	}
	return digest
}

// First is the entry of the first member, or zero if the window is not open.
func (w *DigestWindow) First() EntryID {
	if w.Count == 0 {
		return 0
	}
	return w.Lines[0]
}
