"""`rollpress completion`."""

import click


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script that gives a shell tab completion.

    \b
    Examples, each for that shell's start-up file:
      eval "$(rollpress completion bash)"
      eval "$(rollpress completion zsh)"
      rollpress completion fish | source
    """
    from click.shell_completion import shell_complete

    ctx.exit(shell_complete(ctx.find_root().command, {}, "rollpress", "_ROLLPRESS_COMPLETE", f"{shell}_source"))
