from django.utils.crypto import get_random_string


def new_slug() -> str:
    return get_random_string(12, "abcdefghjkmnpqrstuvwxyz23456789")


def new_token() -> str:
    return get_random_string(24)  # Letters and digits only: chat programs cut a link at a last - or _.
