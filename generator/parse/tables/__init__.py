"""Finding the roll tables among a page's tables and lists."""
