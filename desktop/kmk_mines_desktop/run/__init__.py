"""`kmk-mines run`: key scripts, and the booting of a simulator, which `play` shares."""
