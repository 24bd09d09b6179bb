"""One typed function per command. Each takes the command's options, and returns its tables."""
