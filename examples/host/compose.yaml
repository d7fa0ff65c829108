# PostgreSQL and Redis for the API and the workers, which run outside Compose. The passwords come from .env.
name: buildloop

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: buildloop
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    ports: ["127.0.0.1:5432:5432"]
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the server that sets up a new volume answers on the socket, and is then stopped.
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "buildloop"]
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--requirepass", "${REDIS_PASSWORD:?Set it in .env}", "--maxmemory-policy", "noeviction"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    ports: ["127.0.0.1:6379:6379"]
    volumes: ["redis:/data"]
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 2s
      retries: 30

volumes:
  postgres:
  redis:
