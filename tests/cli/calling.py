"""Runs the command line in this process, which is much quicker than starting another."""

import json

from click.testing import CliRunner

from generator.cli import cli


def call(*arguments, code=0, **options):
    result = CliRunner().invoke(cli, [*map(str, arguments)], catch_exceptions=False, prog_name="rollpress", **options)
    assert result.exit_code == code, result.output
    return result


def call_json(*arguments):
    return json.loads(call(*arguments, "--json").stdout)
