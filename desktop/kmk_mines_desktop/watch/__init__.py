"""`kmk-mines watch`: a real keyboard's game on this computer, over its serial console."""
