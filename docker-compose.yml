# See docs/hosting.md. It needs an .env file with POSTGRES_PASSWORD and SECRET_KEY.

x-arena: &arena
  build: .
  # It holds the automatic backups.
  volumes:
    - data:/data
  environment:
    DATABASE_URL: postgres://arena@postgres/arena
    # Separate from the URL, so that it needs no escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    REDIS_URL: redis://redis:6379/0
    SECRET_KEY: ${SECRET_KEY:?set SECRET_KEY in .env}
    FREECELL_URL: ${FREECELL_URL:-http://localhost}
    # The web services publish no port, so from these networks only the proxy reaches them.
    FREECELL_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    # These come from .env, if they are there.
    EMAIL_URL:
    FREECELL_BACKUPS:
    FREECELL_GUEST_EVENTS:
    FREECELL_HINT_WORKERS:
    FREECELL_LOG_LEVEL:
    FREECELL_MAIL_FROM:
    FREECELL_MAX_SOCKETS_PER_IP:
    FREECELL_MEMBERS_ONLY:
    FREECELL_OIDC_CLIENT_ID:
    FREECELL_OIDC_DOMAINS:
    FREECELL_OIDC_ISSUER:
    FREECELL_OIDC_SECRET:
    FREECELL_PUBLIC_RACE_COUNTDOWN:
    FREECELL_DAILY_RACE_TIMES:
    FREECELL_RACE_COUNTDOWN:
    FREECELL_RANK_GUESTS:
    FREECELL_RANKED_VARIANTS:
    FREECELL_DEAL_STOCK:
    FREECELL_PUZZLE_STOCK:
    FREECELL_REVIEW_PACE:
    FREECELL_TIME_ZONE:
    FREECELL_WEBHOOK_HOSTS:

x-logging: &logging
  driver: local

x-web: &web
  <<: *arena
  command: [freecell-arena, serve, --host, 0.0.0.0, --metrics, "0.0.0.0:9100"]
  restart: unless-stopped
  stop_grace_period: 20s
  logging: *logging
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
    interval: 10s
    timeout: 8s
    start_period: 30s
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

services:
  proxy:
    image: caddy:2
    restart: unless-stopped
    logging: *logging
    # Caddy advertises HTTP/3, which runs over UDP.
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      FREECELL_URL: ${FREECELL_URL:-http://localhost}
      UPSTREAMS: web-1:8000 web-2:8000
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "80"]
      interval: 10s
    depends_on:
      web-1:
        condition: service_healthy
      web-2:
        condition: service_healthy

  web-1: *web
  web-2: *web

  migrate:
    <<: *arena
    command: [freecell-arena, manage, migrate, --no-input]
    healthcheck:
      disable: true
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    logging: *logging
    shm_size: 256m
    environment:
      POSTGRES_USER: arena
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=arena]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    logging: *logging
    # It holds only a cache, notifications and rate-limit counters, so nothing is saved to disk,
    # and the oldest entries make room for new ones.
    command: [redis-server, --save, "", --maxmemory, 256mb, --maxmemory-policy, allkeys-lru]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

networks:
  default:
    # On an IPv4-only network, Docker relays IPv6 visitors from its own address, so all of them
    # would share one rate limit.
    enable_ipv6: ${ENABLE_IPV6:-true}

volumes:
  certificates:
  data:
  postgres:
