from django.core.handlers.wsgi import WSGIRequest

from frontend.http.environ import wsgi_environ


def test_django_reads_the_request_that_was_sent():
    headers = [
        (b"host", b"localhost"),
        (b"content-type", b"application/x-www-form-urlencoded"),
        (b"cookie", b"a=1"),
        (b"cookie", b"b=2"),
        (b"accept-language", b"de"),
        (b"accept-language", b"fr"),
        (b"accept_language", b"es"),
    ]
    scope = {
        "method": "POST",
        "http_version": "1.1",
        "scheme": "https",
        "path": "/players/李 100%",
        "query_string": b"by=%C3%A9",
        "headers": headers,
        "client": ["192.0.2.1", 0],
    }
    request = WSGIRequest(wsgi_environ(scope, b"name=Zo%C3%AB"))
    assert (request.path, request.GET["by"], request.POST["name"]) == (scope["path"], "é", "Zoë")
    assert (request.COOKIES, request.headers["Accept-Language"]) == ({"a": "1", "b": "2"}, "de,fr")
    assert (request.is_secure(), request.META["REMOTE_ADDR"]) == (True, "192.0.2.1")
