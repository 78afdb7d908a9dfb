"""`rollpress words`."""

from pathlib import Path

import click

from generator.cli.common import resolve_source, source_argument


@click.command()
@source_argument
@click.option("--missing", is_flag=True, help="List only what is still in English.")
def words(source: Path | None, missing: bool) -> None:
    """List the words that Rollpress adds, to reword or translate.

    It prints a [words] section for kit.toml, in the kit's language.

    \b
    Examples:
      rollpress words my-kit
      rollpress words my-kit --missing
    """
    import json

    from generator.output.checked import checked_kit
    from generator.words.catalogue import english_forms

    language = checked_kit(resolve_source(source), "proofreading").usable_kit().language
    click.echo("[words]")
    for english, forms in english_forms().items():
        if not (missing and english in language.wordings):
            wording = language.wordings.get(english, forms)
            key, value = english, wording if len(forms) > 1 else wording[0]
            click.echo(f"{json.dumps(key, ensure_ascii=False)} = {json.dumps(value, ensure_ascii=False)}")
