"""Plans a build, runs it, and puts its files in place without harming any others."""
