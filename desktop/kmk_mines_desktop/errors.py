Problem = tuple[str, str]  # What is wrong, and its fix.


class UserError(Exception):
    """Something the user can put right. The message names the cause, and is all they see."""
