"""What a server's managers control: its channels, daily post and language, and strikes from its boards."""
