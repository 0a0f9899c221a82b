"""What one device may see of a table, and what it may do there."""
