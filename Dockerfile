FROM python:3.12-slim

COPY . /src
RUN pip install --no-cache-dir /src \
    && useradd --system arena \
    && install -d -o arena /data

USER arena
ENV FREECELL_DATA_DIR=/data
EXPOSE 8000
CMD ["freecell-arena", "serve", "--host", "0.0.0.0"]
