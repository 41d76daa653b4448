FROM python:3.12-slim

COPY . /src
RUN pip install --no-cache-dir /src \
    && rm -r /src \
    && useradd --system --uid 999 arena \
    && install -d -o arena /data

USER 999
ENV FREECELL_DATA_DIR=/data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=8s --start-period=30s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["freecell-arena", "serve", "--host", "0.0.0.0"]
