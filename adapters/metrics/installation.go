package metrics

import (
	"github.com/prometheus/client_golang/prometheus"

	"notify/domain"
)

var (
	installationConcerns = prometheus.NewDesc("notify_installation_concerns",
		"Concerns of the installation that this node's latest check found.", []string{"check"}, nil)
	diskFree = prometheus.NewDesc("notify_disk_free_bytes", "Room left on the disk of a SQLite store.", nil, nil)
	diskSize = prometheus.NewDesc("notify_disk_size_bytes", "Size of the disk of a SQLite store.", nil, nil)
)

// Installation is read at each scrape.
type Installation struct {
	// Checks are all that a concern can come from.
	Checks   []string
	Concerns func() []domain.Finding
	Disk     func() domain.Disk
}

// Watch adds the gauges of the installation.
func (m *Metrics) Watch(installation Installation) { m.registry.MustRegister(&installation) }

// Describe implements prometheus.Collector.
func (*Installation) Describe(to chan<- *prometheus.Desc) {
	to <- installationConcerns
	to <- diskFree
	to <- diskSize
}

// Collect leaves out a disk that cannot be seen.
func (in *Installation) Collect(to chan<- prometheus.Metric) {
	counts := map[string]float64{}
	for _, concern := range in.Concerns() {
		counts[concern.Check]++
	}
	for _, check := range in.Checks {
		to <- prometheus.MustNewConstMetric(installationConcerns, prometheus.GaugeValue, counts[check], check)
	}
	if disk := in.Disk(); disk.Size > 0 {
		to <- prometheus.MustNewConstMetric(diskFree, prometheus.GaugeValue, float64(disk.Free))
		to <- prometheus.MustNewConstMetric(diskSize, prometheus.GaugeValue, float64(disk.Size))
	}
}
