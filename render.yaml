# A Render blueprint: https://render.com/docs/blueprint-spec
services:
  - type: web
    name: shutthebox
    runtime: docker
    plan: starter # The free plan has no disk, and so would forget every game.
    healthCheckPath: /health
    disk:
      name: games
      mountPath: /data
      sizeGB: 1
    envVars:
      - key: SHUTTHEBOX_URL
        fromService:
          type: web
          name: shutthebox
          envVarKey: RENDER_EXTERNAL_URL
      # Every request reaches Render through Cloudflare, which sets this whatever a visitor sends.
      - key: SHUTTHEBOX_ADDRESS_HEADER
        value: CF-Connecting-IP
