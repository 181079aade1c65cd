# One process on SQLite, behind Caddy, which gets and renews the certificate. In this folder:
#   export MONKEY_HOST=monkeys.example.org && docker compose up --build --detach
name: monkey-league

services:
  site:
    build:
      context: ..
      dockerfile: deploy/Containerfile
    init: true
    restart: unless-stopped
    environment:
      MONKEY_URL: https://${MONKEY_HOST:?set it to the host name of the site}
      # Caddy's address is somewhere in these. Nobody else can connect: the site publishes no port.
      MONKEY_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
      MONKEY_TIME_ZONE: ${MONKEY_TIME_ZONE:-}
      EMAIL_URL: ${EMAIL_URL:-}
    volumes:
      - data:/data

  proxy:
    image: docker.io/library/caddy:2
    restart: unless-stopped
    environment:
      MONKEY_HOST: ${MONKEY_HOST}
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro,z
      - certificates:/data

volumes:
  data:
  certificates:
