"""The site's name, logo, colour, banner and pages."""

import re
from io import BytesIO
from itertools import product

import pytest
from django.core import mail
from PIL import Image

from frontend.identity.colours import stylesheet
from frontend.identity.logos import read_logo
from frontend.templatetags.markdown import admins_markdown, markdown
from games.daily.days import today
from games.players.mail import send_mail
from games.site import current
from games.site.models import Page, SiteSettings
from tests.support.site_settings import change_site, picture_file
from tests.support.stored import known_daily

FORM = "/admin/site/sitesettings/1/change/"
NAME = 'Ås <b> & "Co"'
MAGENTA = (255, 0, 255, 255)


@pytest.fixture
def save(admin_client, django_capture_on_commit_callbacks):
    def post(**fields):
        with django_capture_on_commit_callbacks(execute=True):
            return admin_client.post(FORM, {"name": NAME} | fields)

    return post


def picture_in(response):
    return Image.open(BytesIO(response.content)).convert("RGBA")


def test_the_name_and_logo_reach_pages_the_manifest_previews_and_mail(client, save, settings):
    known_daily()
    assert save(new_logo=picture_file("JPEG", comment=b"GPS"), accent="#FF0").status_code == 200
    assert save(new_logo=picture_file(), accent="#1d4ed8").status_code == 302
    for path in ("/", "/offline", "/nowhere", "/how-to-play", "/sign-in"):
        page = client.get(path).text
        assert " · Ås &lt;b&gt; &amp; &quot;Co&quot;</title>" in page
        assert "FreeCell Arena" not in page
    assert client.get("/api/v1/site").json()["name"] == NAME
    assert re.search(r'way-home"[^>]*><img src="/logo-64', client.get("/daily/attempt").text)

    manifest = client.get("/manifest.webmanifest").json()
    assert manifest["name"] == manifest["short_name"] == NAME
    for icon in manifest["icons"]:
        logo = picture_in(answer := client.get(icon["src"]))
        assert icon["sizes"] == "{}x{}".format(*logo.size)
        assert (logo.getpixel((96, logo.height // 2)), logo.getpixel((0, 0))[3]) == (MAGENTA, 0)
        assert "immutable" in answer["Cache-Control"]
    preview = re.search(r'og:image" content="http://testserver([^"?]+)', client.get("/").text)[1]
    assert str(today()) in preview
    assert picture_in(client.get(preview)).getpixel((80, 72)) == MAGENTA

    settings.FREECELL_URL = "https://cards.example"
    settings.DEFAULT_FROM_EMAIL = "noreply@cards.example"
    send_mail("a@example.org", "Hi", "<i> spam.example\n\nhttps://cards.example/x")
    [(html, _)] = mail.outbox[0].alternatives
    assert re.findall(r'(?:href|src)="([^"?]+)', html) == [
        "https://cards.example/logo-64.png",
        "https://cards.example/x",
    ]
    assert "&lt;i&gt;" in html
    assert mail.outbox[0].message()["From"].endswith("?= <noreply@cards.example>")

    save(contact="Ann")
    assert client.get("/logo-64.png").status_code == 200
    save(remove_logo="on")
    assert client.get("/logo-64.png").status_code == 404


def test_a_logo_is_only_its_pixels_and_a_bad_one_is_named(save):
    sideways = Image.Exif()
    sideways[0x0112], sideways[0x010F] = 6, "Secret camera"
    logo = read_logo(picture_file("JPEG", exif=sideways))
    assert (b"Secret" in logo, Image.open(BytesIO(logo)).getbbox()) == (False, (128, 0, 384, 512))
    grey = read_logo(picture_file(mode="I;16", colour=0x8000))
    assert Image.open(BytesIO(grey)).getpixel((256, 256)) == (128, 128, 128, 255)

    svg, cut = BytesIO(b"<svg><script/></svg>"), BytesIO(picture_file().read()[:90])
    svg.name = cut.name = "logo.png"
    wide = picture_file(size=(4097, 1))
    for file, cause in [(svg, "not a PNG"), (cut, "damaged"), (wide, "at most 4,096 pixels")]:
        page = save(new_logo=file, banner="Typed").text
        assert (cause in page, 'value="Typed"' in page) == (True, True)
    assert not SiteSettings.objects.exists()


def test_another_process_hears_of_a_change_and_serves_no_stale_logo(client, db):
    SiteSettings(pk=1, name="Elsewhere", logo=read_logo(picture_file())).save()
    assert current.site_settings().name != "Elsewhere"
    assert client.get(SiteSettings.load().logo_url()).status_code == 200
    assert "no-store" in client.get("/logo-64.png?v=older")["Cache-Control"]
    assert current.site_settings().name == "Elsewhere"


def contrast(*colours):
    def luminance(colour):
        parts = [one / 255 for one in bytes.fromhex(colour[1:])]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts]
        return sum(a * b for a, b in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))

    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


def test_text_can_be_read_with_any_accent():
    for channels in product((0, 90, 255), repeat=3):
        found = re.findall("#[0-9a-f]{6}", stylesheet(f"#{bytes(channels).hex()}"))
        on_light, on_dark, *_, header = found
        pairs = [(on_light, "#e4e1d7"), (on_dark, "#2b3933"), (header, "#f5c451")]
        assert min(contrast(*pair) for pair in pairs) >= 4.5


def test_pages_have_defaults_and_privacy_starts_with_what_is_stored(client, db):
    change_site(contact="ann@example.org", banner="[Final](https://example.org/f) tonight")
    for name in Page.Name:
        page = client.get(f"/{name}").text
        assert 'href="mailto:ann@example.org"' in page
        assert 'href="https://example.org/f"' in page
    Page(name="privacy", text="# Who we are").save()
    page = client.get("/privacy").text
    assert page.index("3 days") < page.index("<h2>Who we are</h2>")


def test_terms_are_offered_once_there_are_some(admin_client, django_capture_on_commit_callbacks):
    def tabs():
        return re.search(r'(?s)<nav class="tabs.*?</nav>', admin_client.get("/about").text)[0]

    Page(name="terms").save()
    assert "/terms" not in tabs()
    with django_capture_on_commit_callbacks(execute=True):
        admin_client.post("/admin/site/page/terms/change/", {"text": "Be kind"})
    assert "/terms" in tabs()


def test_a_members_only_site_keeps_its_banner_from_outsiders(client, db, settings):
    settings.FREECELL_MEMBERS_ONLY = True
    change_site(banner="Door code 1234")
    for path in ("/privacy", "/sign-in", "/nowhere"):
        assert "1234" not in client.get(path).text


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> <img src=x onerror=alert(1)>",
        "[x](javascript:alert(1)) [y](JaVaScRiPt&#58;alert(1)) [z](data:image/png;base64,AA)",
        "![tracker](https://example.org/t.png)",
        '[x](https://example.org "a\\" onmouseover=\\"b")',
        "| a |\n|--:|\n| b |",
    ],
)
def test_markdown_can_only_link(text):
    tags = " ".join(re.findall("<[^>]+>", markdown(text) + admins_markdown(text)))
    assert not re.search(r'(?i)script|<img|data:|style=|" on\w+="', tags)


def test_a_players_markdown_cannot_grow_into_a_huge_page():
    table = "|a" * 800 + "\n" + "|-" * 800 + "\na" * 850
    references = f"[a]: https://example.org/{'x' * 2400}\n\n{'[a]' * 800}"
    assert max(len(markdown(text)) for text in (table, references)) < 20_000
