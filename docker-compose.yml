# INCEpTION with finnotate beside it. First steps: docs/deployment.md.
name: finnotate

services:
  inception:
    image: ghcr.io/inception-project/inception:41.4
    ports:
      - "127.0.0.1:${INCEPTION_PORT:-8080}:8080"
    environment:
      JAVA_OPTS: -Dtelemetry.auto-respond=REJECT
    volumes:
      - inception-data:/export
    restart: unless-stopped

  recommender:
    build: .
    init: true
    ports:
      - "127.0.0.1:${RECOMMENDER_PORT:-5000}:5000"
    environment:
      # When this is empty, the service makes a token on first start and keeps it in its volume.
      FINNOTATE_TOKEN: ${FINNOTATE_TOKEN:-}
    volumes:
      - recommender-data:/data
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

volumes:
  inception-data:
  recommender-data:
