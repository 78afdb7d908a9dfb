"""Points the `kit:` links and images in finished HTML at their place in one aid."""

import html
import re
from collections.abc import Callable

_LINK = re.compile(r'<a( class="note")? href="(kit:[^"]*)">(.*?)</a>', re.S)
_IMAGE = re.compile(r'<img src="(kit:[^"]*)" alt="([^"]*)">')

Resolver = Callable[[str], str | None]


def relink(markup: str, address_of: Resolver, source_of: Resolver) -> str:
    """A link with no address is left as its words, and an image with no source as its description."""

    def link(match: re.Match[str]) -> str:
        address, kind = address_of(match[2]), match[1] or ""
        if address is None:
            return f"<span{kind}>{match[3]}</span>" if kind else match[3]
        return f'<a{kind} href="{html.escape(address)}">{match[3]}</a>'

    def image(match: re.Match[str]) -> str:
        source = source_of(match[1])
        return f'<img src="{html.escape(source)}" alt="{match[2]}">' if source else match[2]

    return _IMAGE.sub(image, _LINK.sub(link, markup)) if '"kit:' in markup else markup
