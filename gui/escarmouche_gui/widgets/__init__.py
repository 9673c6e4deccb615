"""Models and widgets that every editor shares."""
