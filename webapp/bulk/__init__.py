"""The one path for changing many posts at once: steps, their preview, the batch and the commit."""
