"""What the two engines have in common: their interface, and the data that crosses it."""
