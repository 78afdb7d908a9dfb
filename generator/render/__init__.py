"""View data to files: HTML through Jinja, and PDF through WeasyPrint."""
