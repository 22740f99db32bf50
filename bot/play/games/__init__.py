"""Starting, playing, switching and ending games."""
