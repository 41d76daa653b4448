"""URLs that a browser has sent, made safe to redirect to."""

from urllib.parse import urlsplit, urlunsplit

from django.http import HttpRequest
from django.utils.encoding import iri_to_uri
from django.utils.http import url_has_allowed_host_and_scheme


def local_url(request: HttpRequest, url: str | None) -> str:
    """The URL from its path on, or "" unless it is on this site."""
    if not url or not url_has_allowed_host_and_scheme(url, request.get_host()):
        return ""
    *_origin, path, query, fragment = urlsplit(url)
    # A browser reads a path that starts with two slashes as another host.
    if not path.startswith("/") or not url_has_allowed_host_and_scheme(path, None):
        return ""
    return iri_to_uri(urlunsplit(("", "", path, query, fragment)))


def referring_page(request: HttpRequest) -> str:
    return local_url(request, request.headers.get("Referer"))
