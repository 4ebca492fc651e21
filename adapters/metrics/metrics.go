// Package metrics counts what a server does, for Prometheus. Every label's values are
// fixed in the code, so neither the number of shops nor a stranger's requests add a series.
package metrics

import (
	"context"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"notify/domain"
)

// Metrics is one process's. Its series are made beforehand, so that counting
// takes no lock and a rate sees the first occurrence too.
type Metrics struct {
	registry *prometheus.Registry

	webhooks        map[string]prometheus.Counter
	answers         map[string]prometheus.Observer
	entries         map[string]prometheus.Counter
	deliveries      map[string]prometheus.Counter
	eventToMessage  prometheus.Observer
	bucket          prometheus.Observer
	handlerSeconds  *prometheus.HistogramVec
	handlerFailures *prometheus.CounterVec
}

// New takes every outcome that a webhook can have.
func New[Outcome ~string](version string, webhookOutcomes []Outcome) *Metrics {
	m := &Metrics{registry: prometheus.NewRegistry()}
	m.registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(m.registry)
	counters := func(name, label, help string) func(...string) prometheus.Counter {
		return with.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, []string{label}).WithLabelValues
	}
	with.NewGauge(prometheus.GaugeOpts{
		Name: "notify_build_info", Help: "The running build.", ConstLabels: prometheus.Labels{"version": version},
	}).Set(1)

	m.webhooks = series(webhookOutcomes, counters("notify_webhooks_total", "outcome", "Webhooks, by how they were answered."))
	m.answers = series(webhookOutcomes, with.NewHistogramVec(prometheus.HistogramOpts{
		Name: "notify_webhook_answer_seconds", Help: "Time from a webhook's headers to its answer.",
		Buckets: []float64{.001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2, 4},
	}, []string{"outcome"}).WithLabelValues)
	m.entries = series(domain.EntryTypes(), counters("notify_log_entries_total", "type", "Entries appended to the log."))
	m.deliveries = series(
		[]domain.DeliveryStatus{domain.Delivered, domain.Retrying, domain.Held, domain.DeadLetter, domain.Skipped},
		counters("notify_deliveries_total", "outcome", "Times that a delivery arrived, was put off or was given up."))

	var latencies []float64
	for _, bound := range domain.LatencyBounds() {
		latencies = append(latencies, bound.Seconds())
	}
	m.eventToMessage = with.NewHistogram(prometheus.HistogramOpts{
		Name: "notify_event_to_message_seconds", Buckets: latencies,
		Help: "Time from a webhook's arrival to its message's, for those that were not held and arrived at the first attempt.",
	})
	m.bucket = with.NewHistogram(prometheus.HistogramOpts{
		Name: "notify_shoptet_bucket_used_ratio", Help: "How full a shop's rate-limit bucket was, at each answer of Shoptet's API.",
		Buckets: []float64{.1, .25, .5, .75, .9, 1},
	})
	m.handlerSeconds = with.NewHistogramVec(prometheus.HistogramOpts{
		Name: "notify_handler_seconds", Help: "Time that the router's handlers took over a message, with its commit.",
		Buckets: []float64{.001, .01, .1, 1, 10},
	}, []string{"handler"})
	m.handlerFailures = with.NewCounterVec(prometheus.CounterOpts{
		Name: "notify_handler_failures_total", Help: "Messages at which a handler met a failure of Notify's own or of its database.",
	}, []string{"handler"})
	return m
}

func series[Value ~string, Series any](values []Value, labelled func(...string) Series) map[string]Series {
	all := make(map[string]Series, len(values))
	for _, value := range values {
		all[string(value)] = labelled(string(value))
	}
	return all
}

// Answered counts a webhook.
func (m *Metrics) Answered(outcome string, took time.Duration) {
	if counter, known := m.webhooks[outcome]; known {
		counter.Inc()
		m.answers[outcome].Observe(took.Seconds())
	}
}

// RouterHandler returns what counts the messages of one of the router's handlers.
func (m *Metrics) RouterHandler(name string) func(took time.Duration, failed bool) {
	seconds, failures := m.handlerSeconds.WithLabelValues(name), m.handlerFailures.WithLabelValues(name)
	return func(took time.Duration, failed bool) {
		seconds.Observe(took.Seconds())
		if failed {
			failures.Inc()
		}
	}
}

// Committed counts the entries of one commit.
func (m *Metrics) Committed(entries []domain.Entry) {
	for i := range entries {
		if counter, known := m.entries[string(entries[i].Fact.Type())]; known {
			counter.Inc()
		}
		var status domain.DeliveryStatus
		switch fact := entries[i].Fact.(type) {
		case domain.DeliveryQueued:
			status = fact.Status
		case domain.DeliveryAttempted:
			status = fact.Status
			if fact.TookMillis != nil {
				m.eventToMessage.Observe(float64(*fact.TookMillis) / 1000)
			}
		case interface{ Step() domain.DeliveryStep }:
			status = fact.Step().Status
		default:
			continue
		}
		if counter, isOutcome := m.deliveries[string(status)]; isOutcome {
			counter.Inc()
		}
	}
}

// BucketUsed notes how full Shoptet said a bucket was, from 0 to 1.
func (m *Metrics) BucketUsed(share float64) { m.bucket.Observe(share) }

// Handler serves /metrics, and asks for the lag at each scrape. Call it once.
func (m *Metrics) Handler(lag func(context.Context) (domain.Lag, error)) http.Handler {
	const scrapesAtOnce = 4
	m.registry.MustRegister(lagCollector(lag))
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{MaxRequestsInFlight: scrapesAtOnce}))
	return mux
}

var (
	storeUp = prometheus.NewDesc("notify_store_up", "Whether the database answered this scrape.", nil, nil)
	logLag  = prometheus.NewDesc("notify_log_lag_seconds", "Age of the oldest webhook that no node has routed yet.", nil, nil)
	taskAge = prometheus.NewDesc("notify_oldest_due_task_age_seconds", "How long the oldest due task has waited for a worker.", nil, nil)
)

type lagCollector func(context.Context) (domain.Lag, error)

func (lagCollector) Describe(to chan<- *prometheus.Desc) {
	to <- storeUp
	to <- logLag
	to <- taskAge
}

// Collect leaves the lag out if it cannot be read, since a zero would say that all is well.
func (read lagCollector) Collect(to chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	lag, err := read(ctx)
	if err != nil {
		to <- prometheus.MustNewConstMetric(storeUp, prometheus.GaugeValue, 0)
		return
	}
	to <- prometheus.MustNewConstMetric(storeUp, prometheus.GaugeValue, 1)
	to <- prometheus.MustNewConstMetric(logLag, prometheus.GaugeValue, lag.Log.Seconds())
	to <- prometheus.MustNewConstMetric(taskAge, prometheus.GaugeValue, lag.Task.Seconds())
}
