"""Rule specs, study files and scripts."""
