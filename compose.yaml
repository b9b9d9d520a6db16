services:
  baikelink:
    build: .
    ports: ["127.0.0.1:8000:8000"]
    environment:
      BAIKELINK_SEARCH_URL: http://elasticsearch:9200
      BAIKELINK_SEARCH_REPLICAS: 0
      BAIKELINK_TOKEN:
      BAIKELINK_HOSTS: ${BAIKELINK_HOSTS:-localhost}
    volumes:
      - baikelink:/data
      - ./dumps:/dumps:ro
    depends_on:
      elasticsearch: { condition: service_healthy }
    restart: unless-stopped

  elasticsearch:
    image: elasticsearch:9.1.3
    environment:
      discovery.type: single-node
      # No port is published, so only the service above can reach it.
      xpack.security.enabled: "false"
      ES_JAVA_OPTS: -Xms1g -Xmx1g
    volumes:
      - elasticsearch:/usr/share/elasticsearch/data
    healthcheck:
      test: curl --fail --silent "localhost:9200/_cluster/health?wait_for_status=yellow"
      interval: 10s
      start_period: 2m
    restart: unless-stopped

volumes:
  baikelink:
  elasticsearch:
