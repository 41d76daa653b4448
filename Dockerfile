# The full image has the C compiler that makes the solver fast.
FROM python:3.12 AS build
COPY . /src
RUN pip wheel --no-cache-dir --no-deps --wheel-dir /wheels /src

FROM python:3.12-slim

COPY --from=build /wheels /wheels
RUN pip install --no-cache-dir /wheels/*.whl \
    && rm -r /wheels \
    && useradd --system --uid 999 arena \
    && install -d -o arena /data

USER 999
ENV FREECELL_DATA_DIR=/data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=8s --start-period=30s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["freecell-arena", "serve", "--host", "0.0.0.0"]
