"""The exact odds of one blow."""
