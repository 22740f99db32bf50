"""What every mode does with a table: finding it, starting it, and playing moves on it."""
