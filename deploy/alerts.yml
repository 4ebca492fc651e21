# Example alerts for Prometheus, which is taken to scrape every node under the job "notify",
# at least once a minute. alerts_test.yml has a test for each.
groups:
  - name: notify
    rules:
      - alert: NotifyDown
        expr: up{job="notify"} == 0 or absent(up{job="notify"})
        for: 2m
        labels: {severity: page}
        annotations:
          summary: Notify does not answer. What a source with an API sends meanwhile is caught up later; other webhooks may be lost.

      - alert: NotifyCannotStore
        expr: count by (instance) (notify_store_up == 0 or notify_installation_concerns{check="database"} > 0 or rate(notify_webhooks_total{outcome="unavailable"}[2m]) > 0)
        for: 3m
        labels: {severity: page}
        annotations:
          summary: Webhooks are answered 503. Check the database and its disk with `notify doctor`.

      - alert: NotifyDiskNearlyFull
        # A forecast from less than an hour would take the growing WAL for a trend.
        expr: count by (instance) (notify_installation_concerns{check="disk"} > 0 or predict_linear(notify_disk_free_bytes[6h], 24 * 3600) < 0 and notify_disk_free_bytes offset 1h)
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The store's disk is nearly full, or will be within a day. Then no webhook can be stored.

      - alert: NotifyMailServer
        expr: max(notify_installation_concerns{check="smtp"}) > 0
        for: 5m
        labels: {severity: page}
        annotations:
          summary: No email goes, so no sign-in link does and Notify cannot mail you. `notify doctor` says why.

      - alert: NotifyManyShopsFail
        expr: max(notify_installation_concerns{check="vendors"}) > 0
        for: 5m
        labels: {severity: page}
        annotations:
          summary: One trouble has begun in many shops at once, so its cause may be yours. `notify doctor` says which.

      - alert: NotifyShopsUnhealthy
        # A restart must not begin the day again.
        expr: max(last_over_time(notify_shops_unhealthy[10m])) > 0
        for: 1d
        labels: {severity: info}
        annotations:
          summary: Some shop has had a concern for a day. `notify doctor` names it.

      - alert: NotifyOrdersWait
        expr: max(notify_shop_concerns{kind="waiting_for_source"}) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Orders wait for a shop system's API. They are announced when it answers.

      - alert: NotifyUnknownShops
        expr: max(notify_installation_concerns{check="unknown_shops"}) > 0
        labels: {severity: warning}
        annotations:
          summary: Webhooks come for a shop or source that is not there, as after a restore. `notify doctor` names it.

      - alert: NotifyAnswersSlowly
        expr: histogram_quantile(0.99, sum by (le, instance) (rate(notify_webhook_answer_seconds_bucket{outcome="stored"}[5m]))) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: One webhook in a hundred takes over a second. Shoptet allows four.

      - alert: NotifyLogLags
        expr: max(notify_log_lag_seconds) > 60
        for: 5m
        labels: {severity: page}
        annotations:
          summary: Stored webhooks are not being routed. On PostgreSQL, look for a long transaction in Notify's database.

      - alert: NotifyTasksOverdue
        expr: max(notify_oldest_due_task_age_seconds) > 900
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Fetches or messages wait. `notify deliveries --status queued` shows whose.

      - alert: NotifyMessagesLate
        expr: histogram_quantile(0.9, sum by (le) (rate(notify_event_to_message_seconds_bucket[15m]))) > 60
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: One message in ten takes over a minute from its webhook.

      - alert: NotifyDeadLetters
        expr: sum(increase(notify_deliveries_total{outcome="dead_letter"}[1h])) > 0
        labels: {severity: warning}
        annotations:
          summary: Messages were given up. See `notify deliveries --status dead_letter`, mend the cause, and run `notify replay`.

      - alert: NotifyDestinationPaused
        expr: sum(increase(notify_log_entries_total{type="destination.paused"}[1h])) > 0
        labels: {severity: info}
        annotations:
          summary: A destination is gone and its messages are held. `notify doctor` names it.

      - alert: NotifyUnreadableWebhooks
        expr: sum(increase(notify_log_entries_total{type="webhook.unreadable"}[1h])) > 0
        labels: {severity: warning}
        annotations:
          summary: A signed webhook could not be understood. See `notify log --type webhook.unreadable`.

      - alert: NotifyRefusesWebhooks
        expr: sum(rate(notify_webhooks_total{outcome="refused"}[30m])) > 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: Signatures keep failing. `notify doctor` names a source whose secret may have changed.

      - alert: NotifyShoptetBucketFull
        expr: histogram_quantile(0.5, sum by (le) (rate(notify_shoptet_bucket_used_ratio_bucket[10m]))) > 0.75
        for: 30m
        labels: {severity: info}
        annotations:
          summary: Most calls to Shoptet meet a nearly full bucket, so details and messages are delayed.
