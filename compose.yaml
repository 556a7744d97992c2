# Ledgerhand on PostgreSQL. Its variables come from .env; see docs/operations.md.
services:
  ledgerhand:
    build: .
    restart: unless-stopped
    stop_grace_period: 30s
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["data:/data"]
    env_file: .env
    environment:
      LEDGERHAND_DATABASE_URL: postgresql://ledgerhand:${DATABASE_PASSWORD:?Set it in .env}@postgres/ledgerhand
      LEDGERHAND_SECRET_KEY: ${LEDGERHAND_SECRET_KEY:?Set it in .env}
      LEDGERHAND_URL: ${LEDGERHAND_URL:-http://localhost:8000}
      # The service has no use for the superuser's password, which env_file would pass on.
      POSTGRES_PASSWORD: ""
    depends_on:
      postgres: {condition: service_healthy}

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
      DATABASE_PASSWORD: ${DATABASE_PASSWORD:?Set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    configs: [{source: role, target: /docker-entrypoint-initdb.d/role.sql}]
    healthcheck:
      # Over TCP, since the server that runs the first-time scripts listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1]
      interval: 3s
      retries: 20

configs:
  # The service gets a role of its own, since a superuser bypasses row-level security.
  role:
    content: |
      \getenv password DATABASE_PASSWORD
      CREATE ROLE ledgerhand LOGIN PASSWORD :'password';
      CREATE DATABASE ledgerhand OWNER ledgerhand;

volumes:
  data:
  postgres:
