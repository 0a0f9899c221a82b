"""What the screens round a table are drawn from. A report reads tables, and changes none."""
