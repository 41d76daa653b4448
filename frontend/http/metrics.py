"""This process's request and socket metrics. Only `serve --metrics` exposes them."""

from prometheus_client import Counter, Gauge, Histogram

SOCKETS = Gauge("freecell_sockets", "Open sockets.")
REFUSED_FRAMES = Counter("freecell_refused_frames", "Refusals on sockets.", ["code"])
ACKNOWLEDGEMENTS = Histogram(
    "freecell_acknowledgement_seconds",
    "From the arrival of a command to its response.",
    buckets=(0.005, 0.01, 0.02, 0.04, 0.1, 0.25, 1, 5),
)
REQUESTS = Histogram(
    "freecell_request_seconds",
    "From the arrival of an HTTP request to its response.",
    ["status"],
    buckets=(0.01, 0.025, 0.1, 0.25, 1, 5),
)
