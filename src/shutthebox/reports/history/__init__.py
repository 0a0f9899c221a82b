"""What a device's finished games add up to."""
