"""Effects, procedures, regions and usage dice, read from pages that are already parsed."""
