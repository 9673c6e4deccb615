"""Web pages that need no other file. The templates escape every text."""

from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from escarmouche.common.language import current_language
from escarmouche_resources import RESOURCES


@cache
def _templates() -> Environment:
    made = Environment(
        loader=FileSystemLoader(RESOURCES / "web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.filters["kind"] = lambda value: type(value).__name__
    made.globals["zip"] = zip
    return made


def web_page(template: str, **values: object) -> str:
    return _templates().get_template(template).render(language=current_language(), **values)
