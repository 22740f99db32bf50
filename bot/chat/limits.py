"""What Discord allows in one message."""

CONTENT_LIMIT = 2000
ALT_TEXT_LIMIT = 1024
