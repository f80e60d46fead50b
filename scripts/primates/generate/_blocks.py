"""Generated blocks inside pages that are otherwise written by hand."""

import re

from primates.errors import UserError


def replace(page: str, text: str, name: str, block: str) -> str:
    """The `text` of `page`, with `block` between the two comments that carry `name`."""
    begin, end = f"<!-- {name}:begin -->", f"<!-- {name}:end -->"
    between = re.compile(f"{begin}.*?{end}", re.DOTALL)
    if len(between.findall(text)) != 1:
        raise UserError(f"{page} needs {begin} and then {end}, once each")
    return between.sub(lambda _: f"{begin}\n{block}\n\n{end}", text)
