# Run with `promtool test rules alerts_test.yml`. Each check names all the alerts that fire at its time.
rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: Ordinary traffic, with one bad signature and a restart
    interval: 1m
    input_series:
      - &up {series: 'up{job="notify"}', values: 1x1500}
      - {series: 'notify_store_up', values: 1x120}
      - {series: 'notify_installation_concerns{check="database"}', values: 0x120}
      - {series: 'notify_disk_free_bytes', values: 10000-1x120}
      - {series: 'notify_log_lag_seconds', values: 1x120}
      - {series: 'notify_webhooks_total{outcome="refused"}', values: 0x4 1x115}
      - {series: 'notify_deliveries_total{outcome="dead_letter"}', values: 3x60 0x59}
      - {series: 'notify_deliveries_total{outcome="delivered"}', values: 0+9x60 0+9x59}
      - {series: 'notify_webhook_answer_seconds_bucket{outcome="stored",le="1"}', values: 0+999x120}
      - {series: 'notify_webhook_answer_seconds_bucket{outcome="stored",le="+Inf"}', values: 0+1000x120}
      - {series: 'notify_event_to_message_seconds_bucket{le="60"}', values: 0+19x120}
      - {series: 'notify_event_to_message_seconds_bucket{le="300"}', values: 0+20x120}
      - {series: 'notify_event_to_message_seconds_bucket{le="+Inf"}', values: 0+20x120}
    promql_expr_test:
      - {expr: &firing 'count by (alertname) (ALERTS{alertstate="firing"})', eval_time: 70m, exp_samples: []}
      - {expr: *firing, eval_time: 2h, exp_samples: []}

  - name: Nothing is scraped under the job's name
    interval: 1m
    input_series:
      - {series: 'up{job="other"}', values: 1x10}
    promql_expr_test:
      - {expr: *firing, eval_time: 2m, exp_samples: [{labels: '{alertname="NotifyDown"}', value: 1}]}

  - name: A node stops answering
    interval: 1m
    input_series:
      - *up
      - {series: 'up{job="notify",instance="b"}', values: 1x4 0x10}
    promql_expr_test:
      - {expr: *firing, eval_time: 6m, exp_samples: []}
      - {expr: *firing, eval_time: 7m, exp_samples: [{labels: '{alertname="NotifyDown"}', value: 1}]}

  - name: The database fails in every way at once, and that is one page
    interval: 1m
    input_series:
      - *up
      - {series: 'notify_store_up', values: 1x4 0x10}
      - {series: 'notify_installation_concerns{check="database"}', values: 0x4 1x10}
      - {series: 'notify_webhooks_total{outcome="unavailable"}', values: 0x4 1+1x10}
    promql_expr_test:
      - {expr: *firing, eval_time: 7m, exp_samples: []}
      - {expr: *firing, eval_time: 8m, exp_samples: [{labels: '{alertname="NotifyCannotStore"}', value: 1}]}

  - name: Only the webhooks show that the database fails
    interval: 1m
    input_series:
      - *up
      - {series: 'notify_webhooks_total{outcome="unavailable"}', values: 0x4 1+1x10}
    promql_expr_test:
      - {expr: *firing, eval_time: 7m, exp_samples: []}
      - {expr: *firing, eval_time: 8m, exp_samples: [{labels: '{alertname="NotifyCannotStore"}', value: 1}]}

  - name: The disk is nearly full
    interval: 1m
    input_series:
      - *up
      - {series: 'notify_installation_concerns{check="disk"}', values: 0x4 1x20}
    promql_expr_test:
      - {expr: *firing, eval_time: 14m, exp_samples: []}
      - {expr: *firing, eval_time: 15m, exp_samples: [{labels: '{alertname="NotifyDiskNearlyFull"}', value: 1}]}

  - name: The disk fills steadily, which its first hour does not yet show
    interval: 1m
    input_series:
      - *up
      - {series: 'notify_disk_free_bytes', values: 10000-10x120}
    promql_expr_test:
      - {expr: *firing, eval_time: 30m, exp_samples: []}
      - {expr: *firing, eval_time: 2h, exp_samples: [{labels: '{alertname="NotifyDiskNearlyFull"}', value: 1}]}

  - name: The mail server is down
    interval: 1m
    input_series:
      - *up
      - {series: 'notify_installation_concerns{check="smtp"}', values: 0x4 1x10}
    promql_expr_test:
      - {expr: *firing, eval_time: 9m, exp_samples: []}
      - {expr: *firing, eval_time: 10m, exp_samples: [{labels: '{alertname="NotifyMailServer"}', value: 1}]}

  - name: Many shops fail
    interval: 1m
    input_series:
      - *up
      - {series: 'notify_installation_concerns{check="vendors"}', values: 0x4 1x10}
    promql_expr_test:
      - {expr: *firing, eval_time: 9m, exp_samples: []}
      - {expr: *firing, eval_time: 10m, exp_samples: [{labels: '{alertname="NotifyManyShopsFail"}', value: 1}]}

  - name: A shop is unhealthy for a day, in which the server restarts
    interval: 1m
    input_series:
      - *up
      - {series: 'notify_shops_unhealthy', values: 1x600 stale 1x900}
    promql_expr_test:
      - {expr: *firing, eval_time: 23h, exp_samples: []}
      - {expr: *firing, eval_time: 24h1m, exp_samples: [{labels: '{alertname="NotifyShopsUnhealthy"}', value: 1}]}

  - name: A source's API is down
    interval: 1m
    input_series:
      - *up
      - {series: 'notify_shop_concerns{kind="waiting_for_source"}', values: 0x4 2x40}
    promql_expr_test:
      - {expr: *firing, eval_time: 34m, exp_samples: []}
      - {expr: *firing, eval_time: 35m, exp_samples: [{labels: '{alertname="NotifyOrdersWait"}', value: 1}]}

  - name: Webhooks come for an unknown shop
    interval: 1m
    input_series:
      - *up
      - {series: 'notify_installation_concerns{check="unknown_shops"}', values: 0x4 1x5}
    promql_expr_test:
      - {expr: *firing, eval_time: 4m, exp_samples: []}
      - {expr: *firing, eval_time: 5m, exp_samples: [{labels: '{alertname="NotifyUnknownShops"}', value: 1}]}

  - name: One answer in twenty is slow
    interval: 1m
    input_series:
      - *up
      - {series: 'notify_webhook_answer_seconds_bucket{outcome="stored",le="1"}', values: 0+95x20}
      - {series: 'notify_webhook_answer_seconds_bucket{outcome="stored",le="2"}', values: 0+100x20}
      - {series: 'notify_webhook_answer_seconds_bucket{outcome="stored",le="+Inf"}', values: 0+100x20}
    promql_expr_test:
      - {expr: *firing, eval_time: 10m, exp_samples: []}
      - {expr: *firing, eval_time: 11m, exp_samples: [{labels: '{alertname="NotifyAnswersSlowly"}', value: 1}]}

  - name: Routing stands still
    interval: 1m
    input_series:
      - *up
      - {series: 'notify_log_lag_seconds', values: 0+60x10}
    promql_expr_test:
      - {expr: *firing, eval_time: 6m, exp_samples: []}
      - {expr: *firing, eval_time: 7m, exp_samples: [{labels: '{alertname="NotifyLogLags"}', value: 1}]}

  - name: Tasks wait
    interval: 1m
    input_series:
      - *up
      - {series: 'notify_oldest_due_task_age_seconds', values: 0+60x30}
    promql_expr_test:
      - {expr: *firing, eval_time: 25m, exp_samples: []}
      - {expr: *firing, eval_time: 26m, exp_samples: [{labels: '{alertname="NotifyTasksOverdue"}', value: 1}]}

  - name: One message in five is late
    interval: 1m
    input_series:
      - *up
      - {series: 'notify_event_to_message_seconds_bucket{le="60"}', values: 0+8x20}
      - {series: 'notify_event_to_message_seconds_bucket{le="300"}', values: 0+10x20}
      - {series: 'notify_event_to_message_seconds_bucket{le="+Inf"}', values: 0+10x20}
    promql_expr_test:
      - {expr: *firing, eval_time: 15m, exp_samples: []}
      - {expr: *firing, eval_time: 16m, exp_samples: [{labels: '{alertname="NotifyMessagesLate"}', value: 1}]}

  - name: A message is given up
    interval: 1m
    input_series:
      - *up
      - {series: 'notify_deliveries_total{outcome="dead_letter"}', values: 0x4 1x70}
    promql_expr_test:
      - {expr: *firing, eval_time: 4m, exp_samples: []}
      - {expr: *firing, eval_time: 5m, exp_samples: [{labels: '{alertname="NotifyDeadLetters"}', value: 1}]}
      - {expr: *firing, eval_time: 70m, exp_samples: []}

  - name: A destination is paused
    interval: 1m
    input_series:
      - *up
      - {series: 'notify_log_entries_total{type="destination.paused"}', values: 0x4 1x70}
    promql_expr_test:
      - {expr: *firing, eval_time: 4m, exp_samples: []}
      - {expr: *firing, eval_time: 5m, exp_samples: [{labels: '{alertname="NotifyDestinationPaused"}', value: 1}]}
      - {expr: *firing, eval_time: 70m, exp_samples: []}

  - name: A webhook is unreadable
    interval: 1m
    input_series:
      - *up
      - {series: 'notify_log_entries_total{type="webhook.unreadable"}', values: 0x4 1x70}
    promql_expr_test:
      - {expr: *firing, eval_time: 4m, exp_samples: []}
      - {expr: *firing, eval_time: 5m, exp_samples: [{labels: '{alertname="NotifyUnreadableWebhooks"}', value: 1}]}
      - {expr: *firing, eval_time: 70m, exp_samples: []}

  - name: Signatures keep failing
    interval: 1m
    input_series:
      - *up
      - {series: 'notify_webhooks_total{outcome="refused"}', values: 0+1x70}
    promql_expr_test:
      - {expr: *firing, eval_time: 1h, exp_samples: []}
      - {expr: *firing, eval_time: 61m, exp_samples: [{labels: '{alertname="NotifyRefusesWebhooks"}', value: 1}]}

  - name: Shoptet's buckets are nearly full
    interval: 1m
    input_series:
      - *up
      - {series: 'notify_shoptet_bucket_used_ratio_bucket{le="0.75"}', values: 0+2x40}
      - {series: 'notify_shoptet_bucket_used_ratio_bucket{le="0.9"}', values: 0+10x40}
      - {series: 'notify_shoptet_bucket_used_ratio_bucket{le="+Inf"}', values: 0+10x40}
    promql_expr_test:
      - {expr: *firing, eval_time: 30m, exp_samples: []}
      - {expr: *firing, eval_time: 31m, exp_samples: [{labels: '{alertname="NotifyShoptetBucketFull"}', value: 1}]}
