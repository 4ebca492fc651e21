package metrics

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"notify/domain"
)

var (
	shopsUnhealthy = prometheus.NewDesc("notify_shops_unhealthy", "Shops whose latest check found a concern.", nil, nil)
	shopConcerns   = prometheus.NewDesc("notify_shop_concerns", "Shops whose latest check found a concern of the kind.", []string{"kind"}, nil)
)

// ShopCounter counts the unhealthy shops of all nodes: in all, and for each kind of concern.
type ShopCounter func(context.Context) (int, map[domain.ConcernKind]int, error)

// CountShops has the shops counted at each scrape.
func (m *Metrics) CountShops(count ShopCounter) { m.registry.MustRegister(count) }

// Describe implements prometheus.Collector.
func (ShopCounter) Describe(to chan<- *prometheus.Desc) {
	to <- shopsUnhealthy
	to <- shopConcerns
}

// Collect leaves the gauges out if they cannot be read, since a zero would say that all is well.
func (count ShopCounter) Collect(to chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	all, byKind, err := count(ctx)
	if err != nil {
		return
	}
	to <- prometheus.MustNewConstMetric(shopsUnhealthy, prometheus.GaugeValue, float64(all))
	for _, kind := range domain.ConcernKinds() {
		to <- prometheus.MustNewConstMetric(shopConcerns, prometheus.GaugeValue, float64(byKind[kind]), string(kind))
	}
}
