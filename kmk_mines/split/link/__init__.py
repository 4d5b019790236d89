"""The unit that receives on a wired split. It stays from the boot on."""
