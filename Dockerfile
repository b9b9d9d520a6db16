FROM python:3.11-slim

WORKDIR /source
COPY . .
RUN pip install --no-cache-dir . \
    && useradd --create-home baikelink \
    && install --directory --owner baikelink /data

USER baikelink
WORKDIR /data
VOLUME /data
ENV BAIKELINK_HOME=/data/home
EXPOSE 8000
HEALTHCHECK --start-period=2m \
    CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/readyz')"]
ENTRYPOINT ["baikelink"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
