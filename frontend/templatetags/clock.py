from django import template

register = template.Library()


@register.filter
def clock(time_ms: int) -> str:
    """A game's time as `1:02.3`, or `1:02:03.4` from an hour up."""
    seconds, tenths = divmod(time_ms // 100, 10)
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    leading = f"{hours}:{minutes:02}" if hours else str(minutes)
    return f"{leading}:{seconds:02}.{tenths}"
