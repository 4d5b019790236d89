"""The unit that serves `kmk-mines watch`, while that is attached."""
