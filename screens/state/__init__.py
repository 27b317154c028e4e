"""What the app knows, and the background jobs that keep it current."""
