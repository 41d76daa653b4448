"""What a site says of itself."""

from importlib.metadata import version

from django.http import HttpRequest
from ninja import Router
from typing_extensions import TypedDict

from games.signing.keys import site_signer
from games.site.current import site_settings

router = Router(tags=["Archives"])


class Site(TypedDict):
    """`public_key` is the Ed25519 key that signs its logs and archives, in hex."""

    name: str
    version: str
    public_key: str


@router.get("/site", response=Site, url_name="site")
def get_site(request: HttpRequest) -> Site:
    """The site's name, its version, and the key for `freecell-arena verify --key`."""
    key = site_signer().public_key
    return Site(name=site_settings().name, version=version("freecell-arena"), public_key=key)
