"""The fight engine: `decide` turns an action into events, and `apply` events into state."""
