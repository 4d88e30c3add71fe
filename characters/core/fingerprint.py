import hashlib


def fingerprint(value: object) -> str:
    """A short hash by which a form names what it showed, so that it cannot act on anything else.

    Sort what comes from a mapping: PostgreSQL reorders its keys, so two processes can differ in that.
    """
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]
