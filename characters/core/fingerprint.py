import hashlib


def fingerprint(value: object) -> str:
    """A short hash by which a form names what it showed, so that it cannot act on anything else."""
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]
