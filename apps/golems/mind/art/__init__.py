"""Dream art: making it, selling it, judging it and wanting it back. See docs/appraisal.md."""
