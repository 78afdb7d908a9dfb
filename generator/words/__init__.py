"""The words that Rollpress adds to an aid, the site or an export, and their translations."""
