"""What is saved about playing together: servers, boards, daily posts, races and challenges."""
