"""The unit that holds the frame, and keeps the outputs and the other half up with it."""
