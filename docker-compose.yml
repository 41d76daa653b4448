services:
  web:
    build: .
    restart: unless-stopped
    ports:
      - "${PORT:-8000}:8000"
    environment:
      DATABASE_URL: postgres://arena@postgres/arena
      # Apart from the URL, so that it needs no escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
      REDIS_URL: redis://redis:6379/0
      FREECELL_ALLOWED_HOSTS: ${FREECELL_ALLOWED_HOSTS:-}
      FREECELL_TIME_ZONE: ${FREECELL_TIME_ZONE:-UTC}
      FREECELL_REVIEW_PACE: ${FREECELL_REVIEW_PACE:-8}
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      start_period: 30s

  postgres:
    image: postgres:17
    restart: unless-stopped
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
    # It carries only hints between processes, so there is nothing to keep.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  postgres:
