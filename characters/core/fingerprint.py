import hashlib


def fingerprint(value: object) -> str:
    """Lets a form say which thing it showed, so that it cannot act on another."""
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]
