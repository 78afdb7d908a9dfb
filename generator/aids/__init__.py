"""What each aid shows, as plain view data. Nothing here knows HTML layout, paper or fonts."""
