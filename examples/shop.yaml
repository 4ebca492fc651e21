# A Shoptet shop that reports to Slack, Discord and email.
#
#   export SHOPTET_TOKEN=... SLACK_WEBHOOK_URL=... DISCORD_WEBHOOK_URL=...
#   notify check examples/shop.yaml
#   notify apply examples/shop.yaml
#
# Every key is described in docs/shop-file.md.

shop: kavarna                 # the id in URLs and commands
name: Kavárna U Mostu
language: cs                  # cs, sk or en
timezone: Europe/Prague
owners: [owner@example.com]   # who may sign in to the console

sources:
  - id: eshop
    type: shoptet
    private_token: ${SHOPTET_TOKEN}   # a token that only Notify uses

destinations:
  - id: sales
    type: slack
    url: ${SLACK_WEBHOOK_URL}
  - id: warehouse
    type: discord
    url: ${DISCORD_WEBHOOK_URL}
  - id: owner
    type: email                       # needs NOTIFY_SMTP_URL and NOTIFY_MAIL_FROM
    to: [owner@example.com]
    quiet_hours: "22:00-07:00"        # mail waits for the morning

rules:
  # Ready rules from the gallery need only their destinations.
  - id: new-orders
    template: new-order
    to: [sales, warehouse]

  - id: big-orders
    template: big-order
    params:
      threshold: 5000
    to: [owner]

  - id: unpaid
    template: unpaid-order
    to: [sales]

  - id: summary
    template: daily-summary
    at: "08:00"
    to: [owner]

  # One message for all that sells out within a quarter of an hour.
  - id: sold-out
    events: [stock.sold_out]
    digest: 15m
    to: [warehouse]

  # A rule with a condition and a message of its own.
  - id: paid-in-euros
    events: [order.paid]
    when: order.currency == "EUR"
    to: [sales]
    message:
      title: "Zaplaceno v eurech: {{ order.number }}"
      body: "**{{ order.customer.name }}**, {{ order.total | money }}"
