package channeltest

import (
	"fmt"
	"strings"
	"testing"

	"notify/app/deliver"
)

// BenchmarkFormatting times the preview of an order of few items and of one that has to be shortened.
func BenchmarkFormatting(b *testing.B, channel deliver.Channel) {
	for _, items := range []int{3, 30, 300, 3000} {
		msg := Order()
		msg.Message.Body = strings.Repeat("- 1× **Etiopie Guji** 250 g\n", items)
		b.Run(fmt.Sprint(items, " items"), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := channel.Preview(msg); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
