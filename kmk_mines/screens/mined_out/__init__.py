"""The unit for Mined Out: a title, and runs across five fields."""
