"""What people play together."""
