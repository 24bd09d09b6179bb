"""Results as people and programs read them: terminal text, files and plots."""
