"""The site's server and handler, with downloads that never end or that fail. Run as a module."""

from collections import Counter

import django
from django.conf import settings
from django.http import JsonResponse, StreamingHttpResponse
from django.urls import path

PART = b"x" * 100_000
counts = Counter(parts=0, open=0)


def endless():
    counts["open"] += 1
    try:
        while True:
            counts["parts"] += 1
            yield PART
    finally:
        counts["open"] -= 1


def failing():
    yield PART
    raise OSError("The second part cannot be made")


urlpatterns = [
    path("endless", lambda request: StreamingHttpResponse(endless())),
    path("failing", lambda request: StreamingHttpResponse(failing())),
    path("counts", lambda request: JsonResponse(counts)),
]

if __name__ == "__main__":
    django.setup()
    settings.ROOT_URLCONF = __name__

    from config.server.daphne_internals import TunedServer
    from frontend.http.handler import Handler

    def announce():
        print(f"It is at http://127.0.0.1:{server.listening_addresses[0][1]}/", flush=True)

    server = TunedServer(Handler(), ["tcp:port=0:interface=127.0.0.1"], ready_callable=announce)
    server.run()
