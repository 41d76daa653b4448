# Any Debian from 12 on will do.
ARG BASE=debian:12-slim

FROM ${BASE} AS python
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates python3 \
    && rm -r /var/lib/apt/lists/*

# The C compiler makes the solver fast, and stays out of the final image.
FROM python AS build
RUN apt-get update \
    && apt-get install --yes --no-install-recommends gcc libc6-dev python3-dev python3-venv
COPY config/deploy/requirements.lock /
RUN python3 -m venv /opt/arena \
    && /opt/arena/bin/pip install --no-cache-dir --no-deps --requirement /requirements.lock
COPY . /src
RUN /opt/arena/bin/pip install --no-cache-dir --no-deps /src && /opt/arena/bin/pip check

FROM python
COPY --from=build /opt/arena /opt/arena
RUN useradd --system --uid 999 arena && install -d -o arena -m 700 /data

USER 999
ENV PATH=/opt/arena/bin:/usr/sbin:/usr/bin FREECELL_DATA_DIR=/data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=8s --start-period=30s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["freecell-arena", "serve", "--host", "0.0.0.0"]
