"""Playing for the count, and finding where it was lost."""
