"""What the web SRD shows, and the data that its script follows."""
