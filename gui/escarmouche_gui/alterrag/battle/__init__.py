"""The companion for a battle."""
