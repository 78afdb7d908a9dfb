"""From a source folder to a `Kit`: files, then Markdown, then roll tables, then the rules that join them."""
