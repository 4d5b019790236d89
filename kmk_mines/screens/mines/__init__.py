"""The unit for Mines, with its dealer and its hints."""
