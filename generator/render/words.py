"""How templates word what Rollpress adds to an aid."""

from functools import cache

from jinja2 import pass_eval_context
from jinja2.nodes import EvalContext
from markupsafe import escape

from generator.words.language import current_language


@pass_eval_context
def template_gettext(context: EvalContext, message: str, /, **arguments: object) -> str:
    """`_("Roll {die}.", die=die)` in a template. Messages are written as for `say`."""
    return _formatted(context, current_language().wording(message), arguments)


@pass_eval_context
def template_ngettext(context: EvalContext, message: str, plural: str, count: int, /, **arguments: object) -> str:
    """`ngettext("{count} card", "{count} cards", cards | length)` in a template."""
    return _formatted(context, current_language().wording(message, plural, count), {"count": count, **arguments})


def _formatted(context: EvalContext, wording: str, arguments: dict[str, object]) -> str:
    """A wording is text, never markup. An argument may be a `Text` or the output of a macro."""
    if not arguments:
        return _without_arguments(wording, context.autoescape)
    return (escape(wording) if context.autoescape else wording).format(**arguments)


@cache
def _without_arguments(wording: str, autoescape: bool) -> str:
    """Every page of a site has the same dozen."""
    return (escape(wording) if autoescape else wording).format()
