x-app: &app
  build: .
  init: true
  restart: unless-stopped
  environment:
    BLOG_MANAGER_DATABASE_URL: postgresql://blog:${DATABASE_PASSWORD:?Put it in .env}@database/blog
    BLOG_MANAGER_REDIS_URL: redis://queue:6379
    BLOG_MANAGER_SECRET_KEY: ${SECRET_KEY:?Put it in .env}
    BLOG_MANAGER_URL: ${URL:-}
  depends_on:
    database:
      condition: service_healthy
    queue:
      condition: service_started

services:
  web:
    <<: *app
    command: gunicorn --bind 0.0.0.0:8000 -k webapp.launcher.connections.ImpatientWorker --no-sendfile --threads 256 --graceful-timeout 5 --no-control-socket wsgi:app
    ports: ["127.0.0.1:8000:8000"]
  worker:
    <<: *app
    command: blog-manager worker
    deploy:
      replicas: 2
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: blog
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U blog
      interval: 2s
      retries: 30
  queue:
    image: valkey/valkey:8
    restart: unless-stopped

volumes:
  database:
