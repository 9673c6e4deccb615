"""What skills, gear, creatures, spells and conditions do, as data."""
