# Notify with PostgreSQL, built from a clone. Put the settings in .env beside this file:
#
#   POSTGRES_PASSWORD='…'   any text, such as from `openssl rand -hex 24`
#   NOTIFY_SECRET_KEY='…'   from `openssl rand -base64 32`; keep a copy elsewhere
#   NOTIFY_PUBLIC_URL='…'   such as https://notify.example.com
#
# and any other setting of docs/operations.md. Then run `docker compose up -d`.
#
# Keep the single quotes, and write a quote inside them as \'. Without them Compose takes $word for
# a variable and drops it, also from the password in NOTIFY_SMTP_URL. There %24 stands for $ too.
name: notify

services:
  notify:
    build: ..
    restart: unless-stopped
    depends_on:
      postgres:
        condition: service_healthy
    env_file: .env
    environment:
      NOTIFY_DATABASE_URL: postgres://notify@postgres:5432/notify
      # Not in the URL, where some of its characters would have to be percent-encoded.
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
      NOTIFY_SECRET_KEY: ${NOTIFY_SECRET_KEY:?set it in .env}
      NOTIFY_PUBLIC_URL: ${NOTIFY_PUBLIC_URL:?set it in .env}
      NOTIFY_METRICS_LISTEN: ":9464"
    # On the host's loopback only: a proxy there ends TLS.
    ports:
      - 127.0.0.1:8080:8080
      - 127.0.0.1:9464:9464
    # Notify finishes the messages in hand before it stops.
    stop_grace_period: 40s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: notify
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that first sets the database up listens on a socket only.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, notify]
      interval: 5s
      retries: 12

volumes:
  postgres:
