# INCEpTION with finnotate beside it and a ready project. After `docker compose up`, log in as admin with the password
# that `docker compose exec recommender cat /data/inception-password` prints. More: docs/deployment.md.
name: finnotate

x-finnotate: &finnotate
  build: .
  init: true
  environment:
    # When the token or the password is empty, `prepare` makes one and keeps it in the volume recommender-data.
    FINNOTATE_TOKEN: ${FINNOTATE_TOKEN:-}
    FINNOTATE_INCEPTION_PASSWORD: ${FINNOTATE_INCEPTION_PASSWORD:-}
    FINNOTATE_INCEPTION_PASSWORD_FILE: /data/inception-password
    FINNOTATE_INCEPTION_USER: ${FINNOTATE_INCEPTION_USER:-admin}
    FINNOTATE_INCEPTION_URL: http://inception:8080
  volumes:
    - recommender-data:/data
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  prepare:
    <<: *finnotate
    # INCEpTION runs as another user. Only these two containers have the volume with this file.
    command: finnotate prepare-inception /inception/finnotate.properties --readable --service-url http://recommender:5000
    volumes:
      - recommender-data:/data
      - inception-settings:/inception
    healthcheck: {disable: true}

  inception:
    image: ghcr.io/inception-project/inception:41.4
    depends_on:
      prepare: {condition: service_completed_successfully}
    ports:
      - "127.0.0.1:${INCEPTION_PORT:-8080}:8080"
    environment:
      # No secret goes here, since the image prints these options as it starts.
      JAVA_OPTS: -Dspring.config.import=file:/inception/finnotate.properties
    volumes:
      - inception-data:/export
      - inception-settings:/inception:ro
    restart: unless-stopped

  recommender:
    <<: *finnotate
    depends_on:
      prepare: {condition: service_completed_successfully}
    ports:
      - "127.0.0.1:${RECOMMENDER_PORT:-5000}:5000"
    restart: unless-stopped

  connect:
    <<: *finnotate
    command: finnotate connect ${FINNOTATE_SCHEME:-opinion} --service-url http://recommender:5000 --wait 900
    depends_on: [inception, recommender]
    healthcheck: {disable: true}

volumes:
  inception-data:
  inception-settings:
  recommender-data:
