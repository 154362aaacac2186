"""Text and labels: where they come from, what is private in them, and how they are split."""
