"""Importing this, before WeasyPrint, lets it find a fetched Pango in whichever process lays out."""

from generator.render.print.pango import use_fetched

use_fetched()
