"""What follows from the documents of Warhammer, as JSON and in words."""
