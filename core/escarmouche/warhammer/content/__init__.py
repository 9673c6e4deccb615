"""The tables that sheets pick from."""
