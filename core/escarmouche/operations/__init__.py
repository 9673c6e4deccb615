"""What a user can do to a library. Each function reads it, and returns the changes to store."""
