"""A notice in the form that a chat service accepts, such that no name can mention, format or link.

The service is known by the path of its webhook, because Mattermost runs on any host.
"""

import re
from collections.abc import Callable, Sequence
from html import escape
from typing import Any

from django.conf import settings

from games.activity.wording import Notice

Body = dict[str, Any]

# What starts a mention, a link, an emoji's code or a card's date. A zero-width space disarms it.
_TRIGGER = re.compile(r"@|[.:](?=[^\W\d]|/)|\{(?=\{)")
# Markdown would also take "1. 1. 3." for a list, and number it again as 1, 2, 3.
_MARKDOWN = re.compile(r"[\\*_~`|<>\[\]#!+$=-]|(?<=\d)[.)](?= )")


def body_for(webhook_path: str, notice: Notice) -> Body:
    link = f"{settings.FREECELL_URL}{notice.path}" if notice.path and settings.FREECELL_URL else ""
    lines = [_TRIGGER.sub("\\g<0>\u200b", line) for line in notice.lines]
    known = (body for path, body in _SERVICES.items() if re.search(path, webhook_path))
    return next(known, _discord_or_slack)(lines, link)


def _discord_or_slack(lines: Sequence[str], link: str) -> Body:
    """Discord reads `content` and `allowed_mentions`. Slack reads `text` and `mrkdwn`."""
    return {
        "content": _joined([_as_markdown(line) for line in lines], link),
        "allowed_mentions": {"parse": []},
        "text": _joined([escape(line, quote=False) for line in lines], link),
        "mrkdwn": False,
    }


def _mattermost(lines: Sequence[str], link: str) -> Body:
    """It ignores `mrkdwn`, and reads Slack's `<…>` before any backslash."""
    return {"text": _joined([_as_markdown(escape(line, quote=False)) for line in lines], link)}


def _google_chat(lines: Sequence[str], link: str) -> Body:
    """It refuses unknown fields. Its `text` has no way to escape formatting, but a card is HTML."""
    anchor = link and f'<a href="{escape(link)}">{escape(link)}</a>'
    html = _joined([escape(line, quote=False) for line in lines], anchor, "<br>")
    card = {"sections": [{"widgets": [{"textParagraph": {"text": html}}]}]}
    return {"cardsV2": [{"cardId": "notice", "card": card}]}


def _teams(lines: Sequence[str], link: str) -> Body:
    """Its workflows take only Adaptive Cards. A `TextRun` is not read as Markdown."""
    blocks = [
        {"type": "RichTextBlock", "inlines": [{"type": "TextRun", "text": line}]} for line in lines
    ]
    actions = [{"type": "Action.OpenUrl", "title": "Open", "url": link}] if link else []
    card = {"type": "AdaptiveCard", "version": "1.2", "body": blocks, "actions": actions}
    attachment = {"contentType": "application/vnd.microsoft.card.adaptive", "content": card}
    return {"type": "message", "attachments": [attachment]}


def _as_markdown(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", text)


def _joined(lines: Sequence[str], link: str, separator: str = "\n") -> str:
    return separator.join([*lines, link] if link else lines)


_SERVICES: dict[str, Callable[[Sequence[str], str], Body]] = {
    r"/hooks/[a-z0-9]{26}/?$": _mattermost,
    r"^/v1/spaces/[^/]+/messages$": _google_chat,
    r"/workflows/[^/]+/triggers/|^/webhookb2/": _teams,
}
