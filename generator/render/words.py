"""The words that Rollpress adds to an aid. Phrases and templates both look them up here, by their English."""

from gettext import NullTranslations

from jinja2 import pass_eval_context
from jinja2.nodes import EvalContext
from markupsafe import escape

from generator.model.text import Phrase, Text


def catalogue() -> NullTranslations:
    """English, in which each message is its own wording."""
    return NullTranslations()


def translated(phrase: Phrase) -> Text:
    if phrase.plural:
        return phrase.filled(catalogue().ngettext(phrase.message, phrase.plural, phrase.count))
    return phrase.filled(catalogue().gettext(phrase.message))


@pass_eval_context
def template_gettext(context: EvalContext, message: str, /, **arguments: object) -> str:
    """`_("Roll {die}.", die=die)` in a template. Messages are written as for `say`."""
    return _formatted(context, catalogue().gettext(message), arguments)


@pass_eval_context
def template_ngettext(context: EvalContext, message: str, plural: str, count: int, /, **arguments: object) -> str:
    """`ngettext("{count} card", "{count} cards", cards | length)` in a template."""
    return _formatted(context, catalogue().ngettext(message, plural, count), {"count": count, **arguments})


def _formatted(context: EvalContext, wording: str, arguments: dict[str, object]) -> str:
    """A wording is text, never markup. An argument may be a `Text` or the output of a macro."""
    return (escape(wording) if context.autoescape else wording).format(**arguments)
