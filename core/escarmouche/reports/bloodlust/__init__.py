"""What follows from the documents of Bloodlust, as JSON and in words."""
