"""Gets Rollpress ready to run: Pango for this machine, and a wheel for the machine that publishes a kit."""
